"""Time a search through the official MCP client beside the same search on the daemon's socket.

    python -m benchmarks.mcp_speed [--lines 2000] [--questions 300]

It ends with an error if MCP adds over 5 ms at the median.
"""

import argparse
import asyncio
import json
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks.bench import PROGRAM, Bench, milliseconds, spread
from benchmarks.corpus import Corpus, write_workspace

ALLOWED_MS = 5
ENTITIES = 50
MEMORIES = 50


async def race(bench: Bench, questions: list[str]) -> dict:
    """Each question is asked both ways, and the two take turns to go first."""
    socket, tool = [], []
    async with Client(StdioServerParameters(command=str(PROGRAM), args=["mcp"], env=bench.env)) as client:
        await client.list_tools()
        for number, question in enumerate(questions):
            on_socket = partial(milliseconds, partial(bench.call, "search", query=question))
            if number % 2:
                socket.append(on_socket())
            start = time.perf_counter()
            result = await client.call_tool("memory_search", {"query": question})
            tool.append((time.perf_counter() - start) * 1000)
            if result.is_error:
                sys.exit(result.content[0].text)
            if not number % 2:
                socket.append(on_socket())
    added = spread(slow - quick for slow, quick in zip(tool, socket, strict=True))
    return {"socket": spread(socket), "mcp": spread(tool), "added": added}


def main(lines: int, count: int) -> None:
    corpus = Corpus(seed=2)
    questions = [corpus.question() for _ in range(count)]
    with tempfile.TemporaryDirectory(prefix="pm") as folder:
        bench = Bench(Path(folder))
        write_workspace(bench.root, lines, ENTITIES)
        with bench.daemon():
            for question in questions[:MEMORIES]:
                bench.call("add", text=f"Someone asked: {question}")
            bench.settle(step=1)
            # So that neither way pays for a question's first embedding or a fact's first access of the day.
            for question in questions:
                bench.call("search", query=question)
            times = asyncio.run(race(bench, questions))
    print(json.dumps(times))
    if times["added"]["median_ms"] > ALLOWED_MS:
        sys.exit(f"MCP adds over {ALLOWED_MS} ms.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lines", type=int, default=2000)
    parser.add_argument("--questions", type=int, default=300)
    arguments = parser.parse_args()
    main(arguments.lines, arguments.questions)
