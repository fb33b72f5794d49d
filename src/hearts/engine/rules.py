"""The house rules, and the directions of the pass."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Final, Literal, cast

SEATS: Final = range(4)
MAX_TARGET: Final = 500

Direction = Literal["left", "right", "across", "none"]
DIRECTIONS: Final[tuple[Direction, ...]] = ("left", "right", "across", "none")
PASS_OFFSET: Final[dict[Direction, int]] = {"left": 1, "right": 3, "across": 2, "none": 0}
"""How many seats clockwise the passed cards travel."""

_CHOICES: Final = {"passing": ("cycle", "left", "none"), "moon": ("add", "subtract")}


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of a game. With no arguments, the standard ones."""

    target: int = 100
    passing: Literal["cycle", "left", "none"] = "cycle"
    queen_breaks_hearts: bool = False
    points_on_first_trick: bool = False
    moon: Literal["add", "subtract"] = "add"
    jack_of_diamonds: bool = False
    play_off_ties: bool = False

    def __post_init__(self) -> None:
        if type(self.target) is not int or not 1 <= self.target <= MAX_TARGET:
            raise ValueError(
                f"target must be a whole number from 1 to {MAX_TARGET}, not {self.target!r:.24}"
            )
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name in _CHOICES:
                object.__setattr__(
                    self, field.name, _one_of(_CHOICES[field.name], value, field.name)
                )
            elif field.type is bool and not isinstance(value, bool):
                raise ValueError(f"{field.name} must be true or false, not {value!r:.24}")

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Rules":
        known = [field.name for field in fields(cls)]
        for name in values:
            if name not in known:
                raise ValueError(f"{name!r:.40} is not a house rule: they are {', '.join(known)}")
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def direction(self, deal: int) -> Direction:
        """Where the cards are passed on a deal, counting from 1."""
        return DIRECTIONS[(deal - 1) % 4] if self.passing == "cycle" else self.passing


def _one_of(choices: tuple[str, ...], value: object, what: str) -> str:
    if isinstance(value, str) and (choice := value.strip().lower()) in choices:
        return choice
    raise ValueError(f"{what} must be one of {', '.join(choices)}, not {value!r:.24}")


def parse_direction(text: str) -> Direction:
    return cast(Direction, _one_of(DIRECTIONS, text, "direction"))


def check_seat(seat: int) -> None:
    if seat not in SEATS:
        raise ValueError(f"a seat is 0, 1, 2 or 3, not {seat!r:.24}")


STANDARD: Final = Rules()
