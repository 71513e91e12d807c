"""One typed object. Defaults < config file < environment < flags."""

import os
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from paramemd.errors import StartRefused

Positive = Annotated[int, Meta(ge=1)]
Seconds = Annotated[float, Meta(gt=0)]
_CLOCK = r"([01]?\d|2[0-3]):[0-5]\d"


class Settings(Struct, frozen=True, kw_only=True):
    """Each field is a key of the config file, and `PARA_<FIELD>` in the environment unless `_VARIABLES` differs."""

    workspace: Path
    memory_dir: Path
    para_dir: Path
    cache_dir: Path
    openmem_db: Path
    socket: Path
    openclaw_state_dir: Path

    extractor: Literal["auto", "ollama", "builtin", "off"] = "auto"
    ollama_url: Annotated[str, Meta(pattern=r"^https?://[^/\s]+")] = "http://localhost:11434/v1"
    model: Annotated[str, Meta(min_length=1)] = "qwen2.5:7b"
    ollama_parallel: Positive = 1
    ollama_timeout: Seconds = 300
    allow_cloud_model: bool = False

    hot_days: Annotated[int, Meta(ge=0, le=36500)] = 7
    warm_days: Annotated[int, Meta(ge=0, le=36500)] = 30
    high_freq_threshold: Positive = 10
    mention_threshold: Positive = 3

    checkpoint_minutes: Seconds = 30
    quick_decay_at: Annotated[str, Meta(pattern=f"^{_CLOCK}$")] = "00:05"
    full_decay_at: Annotated[str, Meta(pattern=f"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]* {_CLOCK}$")] = "sun 03:00"

    qmd: str = "auto"
    qmd_index: Annotated[str, Meta(pattern=r"^\w[\w.-]*$")] = "auto"
    qmd_embed: bool = False
    qmd_quiet: Seconds = 10
    qmd_longest_wait: Seconds = 60
    qmd_timeout: Seconds = 600

    transcripts: bool = True
    owner_ids: tuple[str, ...] = ()

    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def key(self) -> str:
        """A short name that tells this workspace from the user's others."""
        return _key(self.workspace)

    @property
    def cache(self) -> Path:
        return self.cache_dir / self.key

    @property
    def state_dir(self) -> Path:
        return self.workspace / ".paramemd"

    @property
    def daemon_lock(self) -> Path:
        return self.state_dir / "daemon.lock"

    @property
    def log_file(self) -> Path:
        return self.cache / "paramemd.log"


_VARIABLES = {"para_dir": "PARA_DIR", "openmem_db": "OPENMEM_DB", "openclaw_state_dir": "OPENCLAW_STATE_DIR"}


def variable(field: str) -> str:
    return _VARIABLES.get(field, f"PARA_{field.upper()}")


def config_path(environ: Mapping[str, str] = os.environ) -> Path:
    folder = environ.get("XDG_CONFIG_HOME") or "~/.config"
    return Path(environ.get("PARA_CONFIG") or f"{folder}/paramemd/config.toml").expanduser()


def load_settings(
    flags: Mapping[str, Any] | None = None, environ: Mapping[str, str] = os.environ, *, fallback: Path | None = None
) -> Settings:
    """`fallback` is the workspace to use when none is set or found."""
    values = _read_config(environ)
    for field in Settings.__struct_fields__:
        if text := environ.get(variable(field), "").strip():
            values[field] = _convert(field, text, variable(field))
    for field, value in (flags or {}).items():
        if value is not None:
            values[field] = _convert(field, value, f"--{field}")

    workspace = values["workspace"] = (values.get("workspace") or _find_workspace(fallback)).resolve()
    memory_dir = values.setdefault("memory_dir", workspace / "memory")
    values.setdefault("para_dir", workspace / "para")
    values.setdefault("openmem_db", memory_dir / "openmem.db")
    values.setdefault("cache_dir", Path.home() / ".openclaw/memory-cache")
    values.setdefault("openclaw_state_dir", Path.home() / ".openclaw")
    values.setdefault("socket", _default_socket(workspace))
    settings = Settings(**values)
    if settings.warm_days < settings.hot_days:
        raise StartRefused("Bad setting PARA_WARM_DAYS (warm_days): it must be at least PARA_HOT_DAYS.")
    return settings


def _key(workspace: Path) -> str:
    return blake2b(os.fsencode(workspace), digest_size=5).hexdigest()


def _default_socket(workspace: Path) -> Path:
    # Not under XDG_RUNTIME_DIR or TMPDIR: a service, a shell and an MCP server each see different ones.
    # A socket's path holds about 100 bytes.
    name = f"{_key(workspace)}.sock"
    path = Path.home() / ".local/state/paramemd" / name
    return path if len(os.fsencode(path)) < 100 else Path(f"/tmp/paramemd-{os.getuid()}") / name


def _find_workspace(fallback: Path | None) -> Path:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "memory").is_dir() or (folder / "para").is_dir():
            return folder
    usual = Path.home() / ".openclaw/workspace"
    if usual.is_dir():
        return usual
    if fallback:
        return fallback
    raise StartRefused("No workspace found. Run `paramemd init` in your agent's folder, or set PARA_WORKSPACE.")


def _read_config(environ: Mapping[str, str]) -> dict[str, Any]:
    path = config_path(environ)
    if not environ.get("PARA_CONFIG") and not path.exists():
        return {}
    try:
        table: dict[str, Any] = msgspec.toml.decode(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise StartRefused(f"Cannot read the config file {path}: {error}. Fix it, or change PARA_CONFIG.") from error
    values = {}
    for key, value in table.items():
        field = key.lower().replace("-", "_")
        if field not in Settings.__struct_fields__:
            raise StartRefused(f"Unknown setting {key!r} in {path}. Remove it, or see docs/settings.md for the keys.")
        values[field] = _convert(field, value, f"{key} in {path}", path.parent)
    return values


def _convert(field: str, value: Any, origin: str, base: Path = Path()) -> Any:
    kind = Settings.__annotations__[field]
    try:
        if kind is Path:
            return (base / Path(msgspec.convert(value, str)).expanduser()).absolute()
        if isinstance(value, str):
            if kind == tuple[str, ...]:
                value = value.replace(",", " ").split()
            elif kind is bool:
                value = {"yes": "1", "on": "1", "no": "0", "off": "0"}.get(value.lower(), value)
            elif field in ("extractor", "log_level"):
                value = value.lower()
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, RuntimeError) as error:
        # A pattern tells a person less than an example does.
        cause = f"write it like {_default(field)!r}" if "regex" in str(error) else error
        raise StartRefused(f"Bad setting {origin}: {value!r} will not do ({cause}). See docs/settings.md.") from error


def _default(name: str) -> object:
    return next(field.default for field in msgspec.structs.fields(Settings) if field.name == name)
