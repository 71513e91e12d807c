"""The log: readable on a terminal, JSON lines in a rotating file, and never any text from a note."""

import logging
import os
import sys
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

import structlog
from structlog.typing import EventDict, Processor

from paramemd.files import make_folder
from paramemd.settings import Settings

FILE_BYTES = 2_000_000
OLD_FILES = 3


class _LogFile(RotatingFileHandler):
    def shouldRollover(self, record: logging.LogRecord) -> int:
        # The cache may be deleted at any time.
        if self.stream and not os.fstat(self.stream.fileno()).st_nlink:
            self.stream.close()
            self.stream = self._open()
        return super().shouldRollover(record)

    def _open(self) -> TextIOWrapper:
        make_folder(self.path.parent)
        self.path.touch(mode=0o600)
        return super()._open()

    @property
    def path(self) -> Path:
        return Path(self.baseFilename)


def start_logging(settings: Settings, *, console: bool) -> None:
    # A full disk must not turn each event into a traceback.
    logging.raiseExceptions = False
    file = _LogFile(settings.log_file, maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8", delay=True)
    handlers = [_formatted(file, structlog.processors.JSONRenderer())]
    if console:
        renderer = structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty() and "NO_COLOR" not in os.environ)
        handlers.append(_formatted(logging.StreamHandler(), renderer))
    logging.basicConfig(handlers=handlers, level=logging.ERROR, force=True)
    logging.getLogger("paramemd").setLevel(settings.log_level.upper())
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, _trace, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


def _formatted(handler: logging.Handler, renderer: Processor) -> logging.Handler:
    stamps: list[Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper("iso", utc=False)]
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[*stamps, _trace, strip, renderer]))
    return handler


def _trace(_logger: object, _level: str, event: EventDict) -> EventDict:
    """An exception's type and place. Its message is left out, as it can quote a note."""
    if given := event.pop("exc_info", None):
        kind, _, trace = given if isinstance(given, tuple) else sys.exc_info()
        frames = traceback.extract_tb(trace)
        event["error"] = kind and kind.__name__
        event["trace"] = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames[-12:]]
    return event
