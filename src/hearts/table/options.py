"""What a table's maker chooses, and which choices go together."""

from dataclasses import dataclass, replace
from typing import Any, Final, Literal

from hearts.engine.rules import STANDARD, Rules, written
from hearts.table import formats
from hearts.table.formats import Format, Kind
from hearts.table.refusal import Refusal

Pace = Literal["slow", "normal", "fast", "instant"]

STAKES: Final = (10, 50, 100, 500)
CLOCKS: Final = (15, 30, 60)
DEFAULT_CLOCK: Final = 30
# Every release reads these. A later option is written only when it differs from its default.
_ALWAYS_WRITTEN: Final = ("kind", "rules", "stake", "clock", "pace", "level", "hints", "origin")


@dataclass(frozen=True, slots=True)
class Options:
    kind: Kind = "private"
    rules: Rules = STANDARD
    stake: int = 0
    clock: int | None = None
    pace: Pace = "normal"
    level: str = "casual"
    hints: bool = False
    origin: str = "shuffle"
    to_beat: int | None = None
    """What the player's seat scored when this deal was first played."""
    second_try: bool = False
    """Whether that score is the player's own."""
    deals: int | None = None
    """The game's length where that varies within a format. The target is then set out of reach."""

    @property
    def format(self) -> Format:
        return formats.find(self.kind, self.origin)

    @property
    def last_deal(self) -> int | None:
        return self.deals or self.format.deals

    def with_format(self, format: Format) -> "Options":
        # A score to beat belongs to one deal, and not to a game that follows it.
        kept = self if format.deals == 1 else replace(self, to_beat=None, second_try=False)
        if self.deals:
            kept = replace(kept, deals=None, rules=replace(self.rules, target=STANDARD.target))
        return replace(kept, kind=format.kind, origin=format.origin)

    @property
    def is_friendly(self) -> bool:
        """Private and for no stake, so that the players may bend things as they like."""
        return not (self.format.public or self.stake)

    def settled(self) -> "Options":
        """Refuse what cannot be, and fill in what a stake or strangers call for."""
        if self.stake not in (0, *STAKES):
            raise Refusal("bad_stake")
        if self.is_friendly:
            return self
        if self.rules != STANDARD:
            raise Refusal("standard_rules_only")
        if self.hints:
            raise Refusal("hints_not_allowed")
        return replace(self, clock=self.clock or DEFAULT_CLOCK, level=self.bot_level(self.level))

    def with_extra_seat(self) -> "Options":
        rules = replace(self.rules, players=self.rules.players + 1, partners=False)
        return replace(self, rules=rules)

    def bot_level(self, asked: str) -> str:
        # Weak bots at a stake table would hand out the house's chips.
        return "strong" if self.stake and asked != "master" else asked

    def to_dict(self) -> dict[str, Any]:
        return written(self, _ALWAYS_WRITTEN) | {"rules": self.rules.to_dict()}

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Options":
        return cls(**{**values, "rules": Rules(**values["rules"])})
