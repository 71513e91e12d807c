"""The order in which a note's lines were written. Line numbers cannot tell it once a note is trimmed or overwritten."""

from collections.abc import Collection, Mapping

Moment = tuple[str, float]
"""A time of day if one is known, and a rank. A line keeps its moment for good."""

_STEP = 1 / 1024


def place_in_time(
    lines: Mapping[str, int], settled: Mapping[str, Moment], anchors: Collection[str], latest: Moment, time: str
) -> dict[str, Moment]:
    """By each line's hash. A new line comes just before the next of the `anchors`, or else after all others."""
    moments = {key: settled[key] for key in lines if key in settled}
    following = None
    for key in reversed(list(lines)):
        if key in anchors:
            following = moments[key]
        elif following and key not in moments:
            following = moments[key] = following[0], following[1] - _STEP
    time, rank = max(time, latest[0]), latest[1]
    for key, line in lines.items():
        if key not in moments:
            rank = line if line > rank else rank + _STEP
            moments[key] = time, rank
    return moments
