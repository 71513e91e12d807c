"""A stand-in for qmd that records when each of its runs starts and ends."""

import shlex

SCRIPT = """#!/bin/sh
cd {folder}
echo "start $(umask) $*" >> qmd.calls
[ -e qmd.hangs ] && sleep 600
[ -e qmd.fails ] && echo "it broke" >&2 && exit 1
sleep 0.05
echo end >> qmd.calls
"""


class FakeQmd:
    def __init__(self, home):
        self.folder = home.path
        program = home.path / "qmd"
        program.write_text(SCRIPT.format(folder=shlex.quote(str(home.path))))
        program.chmod(0o700)
        (home.path / "qmd.calls").touch()
        home.env |= {"PARA_QMD": str(program), "PARA_QMD_QUIET": "0.2"}

    @property
    def events(self):
        return (self.folder / "qmd.calls").read_text().splitlines()

    @property
    def calls(self):
        """The arguments of each run."""
        return [event.split(" ", 2)[2] for event in self.events if event != "end"]

    @property
    def updates(self):
        return sum(call.endswith(" update") for call in self.calls)

    def set_fault(self, fault):
        """`hangs`, `fails` or None."""
        for name in ("hangs", "fails"):
            (self.folder / f"qmd.{name}").unlink(missing_ok=True)
        if fault:
            (self.folder / f"qmd.{fault}").touch()
