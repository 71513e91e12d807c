"""Putting the page together."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from paramemd.errors import Problem
from paramemd.files import file_state, write_file
from paramemd.operations.methods import Result
from paramemd.report.layout import lay_out

_STYLES = ("theme", "page", "graph", "facts")
_SCRIPTS = ("basics", "memory", "facts", "graph", "overview", "shelves", "panel", "main")


def write_page(report: Result, file: Path) -> None:
    if file.exists() and not file_state(file):
        raise Problem(f"{file} is not a regular file. Give another with --output.")
    try:
        if file.exists():
            file.chmod(0o600)
        write_file(file, render(report).encode())
    except OSError as error:
        raise Problem(f"Cannot write {file} ({error.strerror}). Give another place with --output.") from error


def render(report: Result) -> str:
    """Stored text reaches the page only as JSON, and the scripts only ever make text nodes of it."""
    places = lay_out([entity["path"] for entity in report["entities"]], report["links"])
    style = "".join(_asset(f"styles/{name}.css") for name in _STYLES)
    script = "".join(_asset(f"scripts/{name}.js") for name in _SCRIPTS)
    return Template(_asset("page.html")).substitute(
        # With no "<" in it, nothing can end the element that holds it.
        data=msgspec.json.encode(report | {"places": places}).decode().replace("<", "\\u003c"),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; base-uri 'none'",
    )


def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def _allowed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
