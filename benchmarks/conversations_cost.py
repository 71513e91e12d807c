"""What one new message costs in a short transcript and in a long one: `python -m benchmarks.conversations_cost`.

The transcript is read to its end first. Then each trial appends a message that states a new fact, with its reply,
and times what the daemon does on hearing of it: reading, the ledger, indexing, embedding, extraction and filing.
The two lengths take turns, so that a busy machine slows both alike.
"""

import argparse
import asyncio
import json
import statistics
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice

from paramemd.operations.pipeline import Pipeline
from paramemd.operations.workspace import Workspace
from paramemd.search.embedder import Embedder
from tests.support.home import Home
from tests.support.transcripts import JsonlTranscript, SqliteTranscript, Transcript, assistant, owner

FORMATS = {"sqlite": SqliteTranscript, "jsonl": JsonlTranscript}
SHORT = 50
# They state no fact, so that both workspaces hold the same facts and only the transcript's length differs.
SMALL_TALK = [
    message
    for page in range(100)
    for message in (owner(f"Can you open page {page} for me?"), assistant(f"Page {page} is open."))
]


async def catch_up(pipeline: Pipeline) -> float:
    started = time.perf_counter()
    await pipeline.take_conversations()
    await pipeline.work()
    return time.perf_counter() - started


async def measure(kind: type[Transcript], length: int, trials: int) -> dict[str, float]:
    async with AsyncExitStack() as stack:
        runs = []
        for messages in (SHORT, length):
            home = stack.enter_context(Home())
            transcript = kind(home.settings.openclaw_state_dir, home.root)
            transcript.say(*islice(cycle(SMALL_TALK), messages))
            pipeline = Pipeline(Workspace(home.settings))
            stack.push_async_callback(pipeline.close)
            first_reading = await catch_up(pipeline)
            runs.append((home, transcript, pipeline, []))
        for trial in range(trials):
            for _, transcript, pipeline, seconds in runs:
                transcript.say(owner(f"My cousin Ilse lives in flat {trial}."), assistant("Noted."))
                seconds.append(await catch_up(pipeline))
        assert all(len(home.facts()) >= trials for home, *_ in runs), "the new messages gave no facts"
    short, long = (statistics.median(seconds) * 1000 for *_, seconds in runs)
    figures = {
        f"ms_at_{SHORT}": short,
        f"ms_at_{length}": long,
        "ratio": long / short,
        "first_reading_s": first_reading,
    }
    return {name: round(figure, 2) for name, figure in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--messages", type=int, default=50_000)
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    options = parser.parse_args()

    Embedder().fetch()
    for name in options.formats:
        figures = asyncio.run(measure(FORMATS[name], options.messages, options.trials))
        print(json.dumps({"format": name, **figures}), flush=True)


if __name__ == "__main__":
    main()
