"""What all commands share: the common options, the settings, and printing a result as JSON or for people."""

import datetime
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from paramemd.errors import Problem
from paramemd.operations.client import Client, Progress
from paramemd.operations.methods import Result
from paramemd.settings import Settings, load_settings

F = TypeVar("F", bound=Callable[..., Any])

ENTITY_TYPES = ("people", "companies", "projects", "resources")


def shared_options(function: F) -> F:
    """They work before the command, as OpenMem has them, and after it."""
    return _shared("--json", is_flag=True, help="Print the result as JSON.")(place_options(function))


def place_options(function: F) -> F:
    function = _shared("--db", "openmem_db", metavar="FILE", help="The database of memories (OPENMEM_DB).")(function)
    return _shared("-w", "--workspace", metavar="FOLDER", help="The agent's workspace (PARA_WORKSPACE).")(function)


def prints(show: Callable[[Result], object]) -> Callable[[Callable[..., Result]], Callable[..., None]]:
    """For a command that returns a result, which `show` prints unless JSON is asked for."""

    def decorate(function: Callable[..., Result]) -> Callable[..., None]:
        @wraps(function)
        def command(**options: Any) -> None:
            result = function(**options)
            if wants_json():
                click.echo(msgspec.json.encode(result))
            else:
                show(result)

        # Options are listed in the reverse of this order, and the shared ones belong at the end.
        own = vars(command).pop("__click_params__", [])
        vars(shared_options(command))["__click_params__"].extend(own)
        return command

    return decorate


def fail_afterwards(message: str) -> None:
    """For a command whose result is worth printing even when it has failed."""

    def fail() -> None:
        raise Problem(message)

    click.get_current_context().call_on_close(fail)


def wants_json() -> bool:
    return bool(_given().get("json"))


def is_watched() -> bool:
    """Whether a person is there to see a progress bar or answer a question."""
    return sys.stderr.isatty() and sys.stdin.isatty()


def settings_loader(fallback: Path | None = None) -> Callable[[], Settings]:
    flags = {name: value for name, value in _given().items() if name != "json"}
    return lambda: load_settings(flags, fallback=fallback)


def settings() -> Settings:
    return settings_loader()()


def call(method: str, progress: Progress | None = None, /, **params: Any) -> Result:
    client = Client(settings())
    try:
        return client.call(method, params, progress)
    finally:
        client.close()


def whole_path(path: Path) -> Path:
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (pathlib's fails on a name such as ~draft)


class Day(click.ParamType[str]):
    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from paramemd.model.dates import AmbiguousDate, find_date, resolve_relative

        try:
            day = find_date(resolve_relative(value.lower(), datetime.date.today()))
        except AmbiguousDate as error:
            self.fail(f"{error}.")
        return str(day or self.fail(f"{value!r} is not a day. Write it as YYYY-MM-DD."))


def _given() -> dict[str, Any]:
    given: dict[str, Any] = click.get_current_context().meta.setdefault("paramemd", {})
    return given


def _shared(*names: str, **details: Any) -> Callable[[F], F]:
    def keep(_ctx: click.Context, option: click.Parameter, value: object) -> None:
        if value:
            _given()[str(option.name)] = value

    return click.option(*names, expose_value=False, callback=keep, **details)
