"""Par as work for the job queue."""

from datetime import date
from typing import Any

from hearts.coach.daily import SEAT, par


def par_job(task: dict[str, Any]) -> str:
    return str(par(date.fromisoformat(task["day"]), task["secret"]).scores[SEAT])
