"""Waiting for the review worker, and looking at its process."""

import time
from pathlib import Path

PATIENCE = 300  # It may have to compile the bots, and it gives way to everything else.


def worked_out(ask):
    """The first answer of `ask` that is not None, asked seldom to leave the worker the CPU."""
    deadline = time.monotonic() + PATIENCE
    while (answer := ask()) is None:
        assert time.monotonic() < deadline, "the worker never finished"
        time.sleep(0.2)
    return answer


def whole_review(client, table, seat, **params):
    def ask():
        review = client.get(f"/api/tables/{table}/review/{seat}", params=params).json()
        return review if review["done"] == review["total"] else None

    return worked_out(ask)


def children(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for task in tasks for pid in task.read_text().split()]


def status_of(pid):
    """The fields of /proc/PID/stat from the state on; none if the process is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return []
