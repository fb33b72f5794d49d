"""What a table's maker chooses, and which choices go together."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Final, Literal

from hearts.engine.rules import STANDARD, Rules
from hearts.table.refusal import Refusal

Kind = Literal["private", "public", "quick"]
Pace = Literal["slow", "normal", "fast", "instant"]
Origin = Literal["shuffle", "take_back", "replay", "daily", "lesson"]

STAKES: Final = (10, 50, 100, 500)
CLOCKS: Final = (15, 30, 60)
DEFAULT_CLOCK: Final = 30


@dataclass(frozen=True, slots=True)
class Options:
    kind: Kind = "private"
    rules: Rules = STANDARD
    stake: int = 0
    clock: int | None = None
    pace: Pace = "normal"
    level: str = "casual"
    hints: bool = False
    origin: Origin = "shuffle"

    @property
    def is_friendly(self) -> bool:
        """Private and for no stake, so that the players may bend things as they like."""
        return self.kind == "private" and not self.stake

    @property
    def is_single_deal(self) -> bool:
        return self.origin in ("replay", "daily", "lesson")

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

    def bot_level(self, asked: str) -> str:
        # Weak bots at a stake table would hand out the house's chips.
        return "strong" if self.stake and asked != "master" else asked

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Options":
        return cls(**{**values, "rules": Rules(**values["rules"])})
