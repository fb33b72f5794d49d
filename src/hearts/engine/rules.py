"""The house rules, and the directions of the pass.

Each rule is declared once, as a field of `Rules`. Its validation, API field, form control, phrase,
and lines on the rules page and in the manual all follow from that declaration.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Final, Literal, NamedTuple, cast

from hearts.engine.cards import DECK, Card, Cards

Direction = Literal["left", "right", "across", "second_left", "second_right", "none"]

SEATS: Final = range(4)
"""Of the standard game, like the next two. For any other, ask its `Rules`."""
DIRECTIONS: Final[tuple[Direction, ...]] = ("left", "right", "across", "none")
PASS_OFFSET: Final[dict[Direction, int]] = {"left": 1, "right": 3, "across": 2, "none": 0}


class _Size(NamedTuple):
    deck: Cards
    offsets: Mapping[Direction, int]
    """In the order of the pass cycle."""
    in_words: str


def _without(*left_out: str) -> Cards:
    return tuple(card for card in DECK if card not in left_out)


_SIZES: Final = {
    3: _Size(_without("2D"), {"left": 1, "right": 2, "none": 0}, "three"),
    4: _Size(DECK, PASS_OFFSET, "four"),
    5: _Size(
        _without("2C", "2D"),
        {"left": 1, "right": 4, "second_left": 2, "second_right": 3, "none": 0},
        "five",
    ),
}
MOST_PLAYERS: Final = max(_SIZES)
_SEATS: Final = {players: range(players) for players in _SIZES}
_ALONE: Final = {players: tuple((seat,) for seat in range(players)) for players in _SIZES}
_PAIRS: Final = ((0, 2), (1, 3))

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
    passing: Literal["cycle", "left", "none", "no_hold"] = declare(
        Choice(
            standard="cycle",
            title=N_("The pass"),
            explanation=N_(
                "Pass to the left on every deal, never pass at all, or leave out the deal with no"
                " pass, as tournaments do."
            ),
            label=N_("The pass"),
            options={
                "cycle": Option(
                    N_("In turn"), note=N_("To each of the others, then a deal with no pass.")
                ),
                "left": Option(N_("Always left"), phrase=N_("Always pass left")),
                "none": Option(N_("No passing"), phrase=N_("No passing")),
                "no_hold": Option(
                    N_("Every deal"),
                    note=N_("In turn, without the deal that has no pass."),
                    phrase=N_("A pass on every deal"),
                ),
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
    moon: Literal["add", "subtract", "add_unless_losing"] = declare(
        Choice(
            standard="add",
            title=N_("A moon that subtracts"),
            explanation=N_(
                "Whoever shoots the moon scores −26, and the others 0: always, or only when adding"
                " 26 to the others would end the game with someone ahead of the shooter."
            ),
            label=N_("Shooting the moon"),
            options={
                "add": Option(N_("Others add 26")),
                "subtract": Option(
                    N_("Shooter subtracts 26"), phrase=N_("The moon takes 26 off the shooter")
                ),
                "add_unless_losing": Option(
                    N_("Add, unless it loses"),
                    note=N_("The shooter subtracts 26 if adding would lose them the game."),
                    phrase=N_("A moon subtracts if adding would lose the game"),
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
    shoot_the_sun: bool = declare(
        Switch(
            title=N_("Shooting the sun"),
            explanation=N_("A moon with every trick counts 52 in place of 26."),
            label=N_("A moon with every trick counts 52"),
        )
    )
    partners: bool = declare(
        Switch(
            title=N_("Partners"),
            explanation=N_(
                "For four players. Opposite seats pool their tricks: both score the pair's points,"
                " and a moon is the pair's. Partners never see each other's cards."
            ),
            label=N_("Opposite seats are partners"),
        )
    )
    players: int = declare(
        Number(
            standard=4,
            lowest=min(_SIZES),
            highest=MOST_PLAYERS,
            title=N_("Three or five players"),
            explanation=N_(
                "Three play without the 2♦, hold 17 cards each, and pass left, right, then not at"
                " all. Five play without the 2♣ and the 2♦, hold 10 each, and pass left, right,"
                " two seats left, two seats right, then not at all. The lowest club leads."
            ),
            label=N_("Number of players"),
            note=N_("Three, four or five."),
            phrase=N_("%(players)s players"),
            phrases={
                3: N_("3 players, without the 2♦"),
                5: N_("5 players, without the 2♣ and 2♦"),
            },
        )
    )

    def __post_init__(self) -> None:
        for name, rule in house_rules(type(self)).items():
            object.__setattr__(self, name, rule.checked(name, getattr(self, name)))
        if self.partners and self.players != len(SEATS):
            raise ValueError(f"partners needs four players, not {self.players}")

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Rules":
        known = house_rules(cls)
        for name in values:
            if name not in known:
                raise ValueError(f"{name!r:.40} is not a house rule: they are {', '.join(known)}")
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        return written(self, _ALWAYS_WRITTEN)

    @property
    def seats(self) -> range:
        return _SEATS[self.players]

    @property
    def deck(self) -> Cards:
        """The cards that are dealt, in order."""
        return _SIZES[self.players].deck

    @property
    def tricks(self) -> int:
        """How many make a deal, which is how many cards each seat is dealt."""
        return len(self.deck) // self.players

    @property
    def opening_card(self) -> Card:
        """The lowest club, which leads the first trick."""
        return self.deck[0]

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats, grouped by who shares a score: two pairs, or everyone alone."""
        return _PAIRS if self.partners else _ALONE[self.players]

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that share this seat's score, itself included."""
        sides = self.sides
        return sides[seat % len(sides)]

    @property
    def directions(self) -> tuple[Direction, ...]:
        """Every way that this many players can pass."""
        return tuple(_SIZES[self.players].offsets)

    @property
    def pass_cycle(self) -> tuple[Direction, ...]:
        """The directions of the first deals, which then repeat."""
        if self.passing == "cycle":
            return self.directions
        return self.directions[:-1] if self.passing == "no_hold" else (self.passing,)

    def direction(self, deal: int) -> Direction:
        """Where the cards are passed on a deal, counting from 1."""
        cycle = self.pass_cycle
        return cycle[(deal - 1) % len(cycle)]

    def pass_offset(self, direction: Direction) -> int:
        """How many seats clockwise the passed cards travel."""
        return _SIZES[self.players].offsets[direction]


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


STANDARD: Final = Rules()


def players_in_words(rules: Rules) -> str:
    return _SIZES[rules.players].in_words


def parse_direction(text: str, rules: Rules = STANDARD) -> Direction:
    return cast(Direction, _one_of(rules.directions, text, "direction"))


def check_seat(seat: int, rules: Rules = STANDARD) -> None:
    if seat not in _SEATS[rules.players]:
        *others, last = map(str, rules.seats)
        raise ValueError(f"a seat is {', '.join(others)} or {last}, not {seat!r:.24}")


def check_in_deck(cards: Iterable[Card], rules: Rules) -> None:
    if left_out := set(cards).difference(rules.deck):
        raise ValueError(f"{min(left_out)} is not in the deck for {players_in_words(rules)}")
