"""The command and the environment that give a service the settings of the shell that installed it."""

import os
import re
import shutil
import sys
from pathlib import Path

from paramemd.errors import Problem
from paramemd.settings import Settings, load_settings, variable

# What paramemd, qmd and the model's download read, beside the settings.
_PLACES = (
    *("HOME", "PARA_CONFIG", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "OPENCLAW_CONFIG_PATH"),
    *("QMD_CONFIG_DIR", "INDEX_PATH", "HF_HOME", "HF_HUB_CACHE", "SSL_CERT_FILE"),
)
_VALUES = ("TZ", "HF_ENDPOINT", "HF_HUB_OFFLINE", "OPENMEM_BOOTSTRAP_LIMIT")
_USUAL_FOLDERS = ("/opt/homebrew/bin",) * (sys.platform == "darwin") + ("/usr/local/bin", "/usr/bin", "/bin")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def command(*arguments: str) -> list[str]:
    # -P keeps a folder called paramemd in the service's working directory from being imported.
    return [_writable("The path of Python", sys.executable), "-P", "-m", "paramemd", *arguments]


def environment(settings: Settings) -> dict[str, str]:
    """What comes from the config file is left out, so that editing the file and reloading still works."""
    values = {name: _absolute(os.environ[name]) for name in _PLACES if os.environ.get(name)}
    values |= {name: os.environ[name] for name in _VALUES if os.environ.get(name)}
    values |= {"PATH": _search_path(), "PARA_WORKSPACE": str(settings.workspace)}
    implied = load_settings(environ=values)
    for field in Settings.__struct_fields__:
        if os.environ.get(variable(field), "").strip() or getattr(settings, field) != getattr(implied, field):
            values[variable(field)] = _spelled(getattr(settings, field))
    if "/" in settings.qmd and not Path(settings.qmd).expanduser().is_absolute():
        values["PARA_QMD"] = _absolute(settings.qmd)
    return {name: _writable(name, value) for name, value in values.items()}


def _search_path() -> str:
    """The folders of qmd and of what it runs on, in the shell's order, so that the same Node is found first."""
    folders = [folder for folder in os.get_exec_path() if folder]
    holders = {Path(found).parent for name in ("qmd", "node", "bun") if (found := shutil.which(name))}
    needed = [Path(folder).absolute() for folder in folders if Path(folder) in holders]
    # Some version managers give each shell a link of its own, which goes when the shell does.
    lasting = [str(place) for folder in needed for place in (folder, folder.resolve())]
    return os.pathsep.join(dict.fromkeys([*lasting, *_USUAL_FOLDERS]))


def _absolute(path: str) -> str:
    return str(Path(path).expanduser().absolute())


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _writable(name: str, value: str) -> str:
    if _UNWRITABLE.search(value):
        raise Problem(f"{name} has a character that a service file cannot hold. Rename or change it.")
    return value
