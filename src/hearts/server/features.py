"""The site's features. Each is a folder of `hearts.features`, with a `feature.py`."""

from importlib import import_module
from typing import Final

from hearts.web.feature import Feature

NAMES: Final = (
    "matchmaking",
    "practice",
    "daily",
    "review",
    "analysis",
    "puzzles",
    "clubs",
    "tournaments",
    "players",
    "admin",
)


def load() -> dict[str, Feature]:
    return {name: import_module(f"hearts.features.{name}.feature").FEATURE for name in NAMES}
