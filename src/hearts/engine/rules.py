"""The house rules, and the directions of the pass.

Each rule is declared once, as a field of `Rules`. Its validation, API field, form control, phrase,
and lines on the rules page and in the manual all follow from that declaration.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Final, Literal, NamedTuple, cast

SEATS: Final = range(4)

Direction = Literal["left", "right", "across", "none"]
DIRECTIONS: Final[tuple[Direction, ...]] = ("left", "right", "across", "none")
PASS_OFFSET: Final[dict[Direction, int]] = {"left": 1, "right": 3, "across": 2, "none": 0}
"""How many seats clockwise the passed cards travel."""

N_: Final = str
"""Marks a text for the site's translators."""


@dataclass(frozen=True, kw_only=True)
class _Words:
    title: str
    explanation: str
    """With the title, the rule's entry on the rules page and in the manual."""
    label: str
    """Names its control in a form."""


@dataclass(frozen=True, kw_only=True)
class Switch(_Words):
    """A rule that is off unless chosen. Its label also says that a table has it."""

    standard: Literal[False] = False

    def checked(self, name: str, value: object) -> bool:
        if isinstance(value, bool):
            return value
        raise ValueError(f"{name} must be true or false, not {value!r:.24}")


@dataclass(frozen=True, kw_only=True)
class Number(_Words):
    standard: int
    lowest: int
    highest: int
    note: str
    """Stands beside the control."""
    phrase: str
    """Says that a table has another number, which it shows as `%(the rule's name)s`."""
    phrases: Mapping[int, str] = field(default_factory=dict)
    """For the numbers that have a phrase of their own."""

    def checked(self, name: str, value: object) -> int:
        if type(value) is int and self.lowest <= value <= self.highest:
            return value
        raise ValueError(
            f"{name} must be a whole number from {self.lowest} to {self.highest}, not {value!r:.24}"
        )


class Option(NamedTuple):
    label: str
    note: str = ""
    """Shows in the form while it is chosen."""
    phrase: str = ""
    """Says that a table has chosen it. The standard option needs none."""


@dataclass(frozen=True, kw_only=True)
class Choice(_Words):
    standard: str
    options: Mapping[str, Option]

    def checked(self, name: str, value: object) -> str:
        return _one_of(tuple(self.options), value, name)


HouseRule = Switch | Number | Choice


def declare(rule: HouseRule) -> Any:
    return field(default=rule.standard, metadata={"rule": rule})


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of a game. With no arguments, the standard ones."""

    target: int = declare(
        Number(
            standard=100,
            lowest=1,
            highest=500,
            title=N_("The length of the game"),
            explanation=N_(
                "End at any total from 1 to 500 instead of 100. With 1, the game is a single deal."
            ),
            label=N_("Points that end the game"),
            note=N_("From 1, a single deal, to 500."),
            phrase=N_("Game to %(target)s points"),
            phrases={1: N_("A single deal")},
        )
    )
    passing: Literal["cycle", "left", "none"] = declare(
        Choice(
            standard="cycle",
            title=N_("The pass"),
            explanation=N_("Pass to the left on every deal, or never pass at all."),
            label=N_("The pass"),
            options={
                "cycle": Option(
                    N_("In turn"), note=N_("Left, right, across, then a deal with no pass.")
                ),
                "left": Option(N_("Always left"), phrase=N_("Always pass left")),
                "none": Option(N_("No passing"), phrase=N_("No passing")),
            },
        )
    )
    queen_breaks_hearts: bool = declare(
        Switch(
            title=N_("The queen breaks hearts"),
            explanation=N_("Hearts may also be led once the queen of spades has been played."),
            label=N_("The queen of spades breaks hearts"),
        )
    )
    points_on_first_trick: bool = declare(
        Switch(
            title=N_("Points on the first trick"),
            explanation=N_("A player with no clubs may play a penalty card to the first trick."),
            label=N_("Penalty cards may fall on the first trick"),
        )
    )
    moon: Literal["add", "subtract"] = declare(
        Choice(
            standard="add",
            title=N_("A moon that subtracts"),
            explanation=N_("Whoever shoots the moon scores −26, and the others 0."),
            label=N_("Shooting the moon"),
            options={
                "add": Option(N_("Others add 26")),
                "subtract": Option(
                    N_("Shooter subtracts 26"), phrase=N_("The moon takes 26 off the shooter")
                ),
            },
        )
    )
    jack_of_diamonds: bool = declare(
        Switch(
            title=N_("The jack of diamonds"),
            explanation=N_(
                "Taking it scores −10, moon or no moon. You don't need it to shoot the moon."
            ),
            label=N_("The jack of diamonds scores −10"),
        )
    )
    play_off_ties: bool = declare(
        Switch(
            title=N_("No shared wins"),
            explanation=N_("While first place is tied, another deal is played."),
            label=N_("A tie for first place is played off"),
        )
    )

    def __post_init__(self) -> None:
        for name, rule in house_rules(type(self)).items():
            object.__setattr__(self, name, rule.checked(name, getattr(self, name)))

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Rules":
        known = house_rules(cls)
        for name in values:
            if name not in known:
                raise ValueError(f"{name!r:.40} is not a house rule: they are {', '.join(known)}")
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        return written(self, _ALWAYS_WRITTEN)

    def direction(self, deal: int) -> Direction:
        """Where the cards are passed on a deal, counting from 1."""
        return DIRECTIONS[(deal - 1) % 4] if self.passing == "cycle" else self.passing


# The rules that every release knows. Never add to it.
_ALWAYS_WRITTEN: Final = {
    "target",
    "passing",
    "queen_breaks_hearts",
    "points_on_first_trick",
    "moon",
    "jack_of_diamonds",
    "play_off_ties",
}


def house_rules(rules: type[Rules] = Rules) -> Mapping[str, HouseRule]:
    """Each rule's declaration, by its name."""
    return {each.name: each.metadata["rule"] for each in fields(rules)}


def written(instance: Any, always: Container[str]) -> dict[str, Any]:
    """A dataclass's fields: those named in `always`, and others that differ from their default.

    An older release refuses a key that it does not know, so a later field is left out until used.
    """
    return {
        each.name: getattr(instance, each.name)
        for each in fields(instance)
        if each.name in always or getattr(instance, each.name) != each.default
    }


def tidy(value: object) -> object:
    """A choice as it is compared, whatever its case and the space around it."""
    return value.strip().lower() if isinstance(value, str) else value


def _one_of(choices: tuple[str, ...], value: object, what: str) -> str:
    if isinstance(choice := tidy(value), str) and choice in choices:
        return choice
    raise ValueError(f"{what} must be one of {', '.join(choices)}, not {value!r:.24}")


def parse_direction(text: str) -> Direction:
    return cast(Direction, _one_of(DIRECTIONS, text, "direction"))


def check_seat(seat: int) -> None:
    if seat not in SEATS:
        raise ValueError(f"a seat is 0, 1, 2 or 3, not {seat!r:.24}")


STANDARD: Final = Rules()
