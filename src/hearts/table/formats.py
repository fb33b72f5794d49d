"""A table's format: who may sit, where its deals come from, when it ends, what it permits and
what it counts for.

A format's `kind` and `origin` name it in the protocol and the log. Code asks the other fields.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from hearts.engine.cards import Cards
from hearts.engine.rules import N_, Rules
from hearts.engine.shuffle import shuffled_hands

Kind = Literal["private", "public", "quick"]


@dataclass(frozen=True, slots=True)
class Format:
    kind: Kind = "private"
    origin: str = "shuffle"
    name: str | None = None
    """What the table calls itself, marked for translation."""
    script: str | None = None
    """A module that the table's page loads, such as `practice/lesson.js`."""

    public: bool = False
    """Strangers may sit: it is listed, with the standard rules, a clock and set phrases only."""
    matched: bool = False
    """Nobody is its host, and bots fill it after a short wait."""
    directed: bool = False
    """A feature seats its players and awaits its end: it has no host, and goes on unattended."""
    sealed: bool = False
    """Others have the same cards to play. Until a feature's `unseals` says otherwise, it has no
    spectators, and its record is closed even to its players."""

    hands: Callable[[str, Sequence[str], int, Rules], Sequence[Cards]] = shuffled_hands
    """A deal's cards, from the table's secret, the seats' randomness, its number and the rules."""
    shuffled: bool = True
    """Every deal follows from the table's secret, so its record can be checked."""
    deals: int | None = None
    """The game ends after this many deals, if the target has not ended it."""
    bot_seed: int | None = None
    """With a seed, the bots make the same moves for everyone, whatever earlier deals scored."""

    hints: bool = True
    take_backs: bool = True
    """A shuffled game then goes on as `TAKEN_BACK`; any other keeps its format."""
    latecomers: bool = True

    counted: bool = True
    """In its players' figures."""
    rated: bool = False
    """If two people or more play."""


PRIVATE: Final = Format()
PUBLIC: Final = Format("public", public=True, latecomers=False)
QUICK_MATCH: Final = replace(PUBLIC, kind="quick", matched=True, rated=True)
TAKEN_BACK: Final = Format(
    origin="take_back", name=N_("Move taken back"), shuffled=False, counted=False
)
SET_DEAL: Final = Format(
    origin="replay",
    name=N_("Set deal"),
    script="js/set-deal/hooks.js",
    shuffled=False,
    deals=1,
    latecomers=False,
    counted=False,
)

_known: Final[dict[tuple[str, str], Format]] = {}


def register(*formats: Format) -> None:
    for new in formats:
        if new.take_backs and new.shuffled and (new.deals or not new.hints):
            raise ValueError(f"a take-back would lift the limits of {new.origin}; allow none")
        if _known.setdefault((new.kind, new.origin), new) != new:
            raise ValueError(f"two formats have the kind {new.kind} and the origin {new.origin}")


def find(kind: Kind, origin: str) -> Format:
    """A table outlives the feature that made it: it is then a set deal with no help."""
    return _known.get((kind, origin)) or replace(
        SET_DEAL, kind=kind, origin=origin, hints=False, take_backs=False
    )


register(PRIVATE, PUBLIC, QUICK_MATCH, TAKEN_BACK, SET_DEAL)
