"""Chance that depends on a bot's seed and the view alone, never on earlier calls."""

import secrets
from random import Random

from hearts.engine.view import View


class Seeded:
    def __init__(self, seed: int | None = None) -> None:
        self._seed = secrets.randbits(64) if seed is None else seed

    def _dice(self, view: View) -> Random:
        played = "".join(play.card for play in view.plays)
        return Random(f"{self._seed}:{view.seat}:{''.join(view.hand)}:{played}")
