"""The server's log, on standard error: plain lines, or one JSON object a line."""

import logging
from datetime import UTC, datetime

import orjson

from hearts.server.settings import Settings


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


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    plain = logging.Formatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonLines() if settings.log_format == "json" else plain)
    # Libraries stay at warnings: below that, uvicorn logs paths, and a table's id is an invitation.
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("hearts").setLevel(level)
    logging.captureWarnings(True)


def announce(settings: Settings, lines: list[str]) -> None:
    """Say something at every log level: on standard output, unless the log is JSON."""
    if settings.log_format == "json":
        record = logging.LogRecord("hearts", logging.INFO, "", 0, " | ".join(lines), None, None)
        logging.getLogger().handle(record)
    else:
        print(*lines, sep="\n", flush=True)
