"""The card game Hearts: an exact engine, bots, and a site to play on."""

from hearts import bots
from hearts.engine.cards import Card
from hearts.engine.deal import Deal
from hearts.engine.game import Game
from hearts.engine.legality import IllegalMove
from hearts.engine.record import Record, RecordError
from hearts.engine.rules import Rules
from hearts.engine.settlement import settle
from hearts.engine.view import View

__all__ = [
    "Card",
    "Deal",
    "Game",
    "IllegalMove",
    "Record",
    "RecordError",
    "Rules",
    "View",
    "bots",
    "settle",
]
