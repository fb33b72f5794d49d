"""Bots choose a move from a `View`. Each level is imported only when it is loaded."""

import secrets
from collections.abc import Sequence
from importlib import import_module
from inspect import signature
from random import Random
from typing import Any, Final, Protocol

from hearts.engine.cards import Card
from hearts.engine.view import View

__all__ = ["LEVELS", "Bot", "load", "parse_level"]

LEVELS: Final = ("random", "easy", "casual", "strong", "master")
"""From the weakest to the strongest."""


class Bot(Protocol):
    """A player. It needs no memory: the view holds all that its seat knows."""

    def choose_pass(self, view: View) -> Sequence[Card]:
        """Three cards of `view.hand`."""

    def choose_card(self, view: View) -> Card:
        """One of `view.legal`."""


class SeededBot:
    """A bot whose random choices depend on its seed and the view alone, not on earlier calls."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = secrets.randbits(64) if seed is None else seed

    def _rng(self, view: View) -> Random:
        played = "".join(play.card for play in view.plays)
        return Random(f"{self._seed}:{view.seat}:{''.join(view.hand)}:{played}")


def parse_level(text: str) -> str:
    if isinstance(text, str) and (level := text.strip().lower()) in LEVELS:
        return level
    raise ValueError(f"{text!r:.40} is not a bot level: they are {', '.join(LEVELS)}")


def load(level: str, seed: int | None = None, **options: Any) -> Bot:
    """Make a bot. With a `seed`, the same view always gets the same move."""
    level = parse_level(level)
    make = getattr(import_module(f"{__name__}.{level}"), level.title())
    known = [name for name in signature(make).parameters if name != "seed"]
    for name in options:
        if name not in known:
            raise ValueError(
                f"{level} has no option {name!r:.40}: it has {', '.join(known) or 'none'}"
            )
    bot: Bot = make(seed=seed, **options)
    return bot
