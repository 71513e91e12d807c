"""The operations that a user can ask for, by the names that the socket and the command line share."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, get_type_hints

import msgspec

from paramemd.errors import BadRequest

if TYPE_CHECKING:
    from paramemd.operations.workspace import Workspace

Result = dict[str, Any]


class Request(msgspec.Struct, forbid_unknown_fields=True):
    """An operation's parameters. One that takes none uses this class itself."""


class Method(NamedTuple):
    place: str
    """`module.function`. Only the module of the operation that is asked for is imported."""
    reads_only: bool = False
    """It needs nothing but the index, so it can run while something is being written."""
    needs_notes: bool = False


METHODS = {
    "status": Method("status.status", reads_only=True),
    "decay": Method("decay.decay"),
    "search": Method("recall.search", reads_only=True, needs_notes=True),
    "list": Method("recall.list_records", reads_only=True),
    "stats": Method("stats.stats", reads_only=True),
    "context": Method("context.context", reads_only=True, needs_notes=True),
    "get": Method("detail.get", needs_notes=True),
    "add": Method("add.add", needs_notes=True),
    "update": Method("update.update"),
    "delete": Method("delete.delete", needs_notes=True),
    "entity.list": Method("entities.list_entities", reads_only=True),
    "entity.show": Method("entities.show"),
    "entity.merge": Method("entities.merge"),
    "entity.rename": Method("entities.rename"),
    "entity.archive": Method("entities.archive"),
    "entity.restore": Method("entities.restore"),
    "report": Method("report.report", reads_only=True),
    "export": Method("export.export"),
    "import": Method("importing.import_store"),
    "bootstrap": Method("bootstrap.bootstrap", reads_only=True, needs_notes=True),
    "rows.search": Method("rows.search", reads_only=True, needs_notes=True),
    "rows.list": Method("rows.list_rows", reads_only=True),
    "rows.update": Method("rows.update_row"),
}


def bind(name: str, params: Mapping[str, Any]) -> Callable[["Workspace"], Result]:
    """The operation with its parameters checked."""
    function, kind = _load(name)
    request = parse(name, params, kind)
    return lambda ws: function(ws, request)


def parse(name: str, params: Mapping[str, Any], kind: type[Any]) -> Any:
    try:
        return msgspec.convert({key: value for key, value in params.items() if value is not None}, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadRequest(f"Bad parameters for {name}: {error}. See `paramemd {name.replace('.', ' ')} -h`.") from error


@cache
def _load(name: str) -> tuple[Callable[["Workspace", Any], Result], type[Request]]:
    module, _, function_name = METHODS[name].place.rpartition(".")
    function = getattr(import_module(f"paramemd.operations.{module}"), function_name)
    return function, get_type_hints(function)["request"]
