"""The server's log, on standard error: plain lines, or one JSON object a line."""

import logging
import time
from datetime import UTC, datetime
from typing import Final

import orjson

from hearts.server.settings import Settings

_REPEAT_SECONDS: Final = 10


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage().encode(errors="replace").decode(),
        }
        if record.exc_info:
            entry["exception"] = (
                self.formatException(record.exc_info).encode(errors="replace").decode()
            )
        return orjson.dumps(entry).decode()


class _OnceInAWhile(logging.Filter):
    """uvicorn complains of each malformed request, so one visitor could fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._next_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno > logging.WARNING:
            if not str(record.msg).startswith("Invalid UTF-8"):
                return True
            record.exc_info = None  # It is the sender's fault, and no bug.
        if (now := time.monotonic()) < self._next_at.get(record.msg, now):
            return False
        self._next_at[record.msg] = now + _REPEAT_SECONDS
        return True


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    plain = logging.Formatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonLines() if settings.log_format == "json" else plain)
    # Libraries stay at warnings: below that, uvicorn logs paths, and a table's id is an invitation.
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("hearts").setLevel(level)
    logging.getLogger("uvicorn.error").addFilter(_OnceInAWhile())
    logging.captureWarnings(True)


def announce(settings: Settings, lines: list[str]) -> None:
    """Say something at every log level: on standard output, unless the log is JSON."""
    if settings.log_format == "json":
        record = logging.LogRecord("hearts", logging.INFO, "", 0, " | ".join(lines), None, None)
        logging.getLogger().handle(record)
    else:
        print(*lines, sep="\n", flush=True)
