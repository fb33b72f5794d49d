"""What an operator can watch at `/metrics`."""

import os
from typing import Final

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

WORKERS_FOLDER: Final = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that names the folder where the workers of one server pool their figures."""

_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

TABLES: Final = Gauge("hearts_tables", "Tables in memory", multiprocess_mode="livesum")
SOCKETS: Final = Gauge("hearts_sockets", "Open sockets", multiprocess_mode="livesum")
LOAD: Final = Gauge(
    "hearts_load", "The share of a core that moves take, 0 to 1", multiprocess_mode="livemax"
)
BROKER_UP: Final = Gauge("hearts_broker_up", "1 while it answers", multiprocess_mode="livemin")
MOVE_SECONDS: Final = Histogram(
    "hearts_move_seconds", "From a person's move to its state being sent", buckets=_SECONDS
)
COMMIT_SECONDS: Final = Histogram(
    "hearts_commit_seconds", "One transaction, which may hold many moves", buckets=_SECONDS
)
BOT_SECONDS: Final = Histogram(
    "hearts_bot_seconds", "A bot's choice, with its wait for a turn", ["level"], buckets=_SECONDS
)
BOT_LATE_SECONDS: Final = Histogram(
    "hearts_bot_late_seconds", "From when a bot's move was due to its being sent", buckets=_SECONDS
)
SEARCH_SHARE: Final = Histogram(
    "hearts_search_share",
    "The share of its usual playouts that a search was allowed",
    ["purpose"],
    buckets=(0, 0.1, 0.25, 0.5, 0.75, 0.99),
)
STORE_ERRORS: Final = Counter("hearts_store_errors", "Reads and writes that the database failed")
TABLES_REFUSED: Final = Counter("hearts_tables_refused", "New tables refused for lack of room")
NEWS_HEARD: Final = Counter("hearts_news_heard", "Messages about tables, from other nodes")
SHARE_WAITS: Final = Counter("hearts_share_waits", "Work that waited for its address's share")
REQUESTS_REFUSED: Final = Counter("hearts_requests_refused", "Requests whose turn came too late")
CONNECTIONS_DROPPED: Final = Counter("hearts_connections_dropped", "For silence or lack of room")
READERS_DROPPED: Final = Counter("hearts_readers_dropped", "Sockets cut off for not reading")


def exposition() -> bytes:
    if WORKERS_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    pooled = CollectorRegistry()
    multiprocess.MultiProcessCollector(pooled)  # type: ignore[no-untyped-call]
    return generate_latest(pooled)
