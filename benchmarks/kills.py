"""Kill the daemon at random moments, and compare what it stored with an undisturbed run.

python -m benchmarks.kills [--kills 200] [--seed 1]
"""

import argparse
import json

from tests.support.kills import disturbed, undisturbed

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = vars(parser.parse_args())
    (facts, active), (expected, expected_active) = disturbed(**options), undisturbed(**options)
    differences = [*(set(facts) ^ set(expected)), *(set(active) ^ set(expected_active))]
    same = (facts, active) == (expected, expected_active)
    print(json.dumps({**options, "facts": len(facts), "same": same, "differences": sorted(differences, key=str)}))
    raise SystemExit(not same)
