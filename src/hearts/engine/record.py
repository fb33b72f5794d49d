"""The game record: a game's finished deals as versioned JSON."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from typing import Any, Final, TypeVar

from hearts.engine.cards import Card, parse_cards
from hearts.engine.deal import Deal
from hearts.engine.game import Game
from hearts.engine.rules import STANDARD, Rules, parse_direction, players_in_words, written

FORMAT: Final = "hearts-record"
VERSION: Final = 1
LATEST_VERSION: Final = 2
"""For a game that a reader of version 1 would deal or score wrongly. The fields are the same."""
MAX_BYTES: Final = 2_000_000

T = TypeVar("T")
_KINDS: Final = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}


class RecordError(ValueError):
    """A record that is damaged or breaks the rules. The message names the deal and the move."""


@dataclass(frozen=True, slots=True)
class Player:
    name: str | None
    bot: str | None = None
    """The level, if the seat is a bot's."""
    program: bool = False
    """Whether the player is a program that sat down as a bot."""


@dataclass(frozen=True, slots=True)
class Shuffle:
    """What the deals derive from. The secret is None until the game is over."""

    commitment: str
    randomness: tuple[str, ...]
    secret: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    game: Game
    players: tuple[Player, ...] = ()
    shuffle: Shuffle | None = None
    set_deals: bool = False
    """Whether the cards were laid out, as in a lesson or a replay, rather than shuffled.

    A game that passed other than as its rules say is always written so.
    """

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": _version(self.game.rules),
            "rules": self.game.rules.to_dict(),
            "players": [written(player, ("name", "bot")) for player in self.players],
            "set_deals": self.set_deals or not _passes_by_the_rules(self.game),
            "shuffle": self.shuffle
            and {**asdict(self.shuffle), "randomness": list(self.shuffle.randomness)},
            "starting_totals": list(self.game.starting_totals),
            "deals": [_write_deal(deal) for deal in self.game.deals if deal.is_over],
            "totals": list(self.game.totals),
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Record":
        """Read a record and replay it, checking every move and score."""
        if len(text) > MAX_BYTES:
            raise RecordError(f"a record is at most {MAX_BYTES:,} bytes")
        try:
            data = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
        except RecursionError:
            raise RecordError("the record is nested too deeply") from None
        except ValueError as error:
            raise RecordError(f"the record is not valid JSON: {error}") from None
        return cls.from_dict(data)

    @classmethod
    def from_dict(cls, data: object) -> "Record":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise RecordError(f'this is not a game record: it lacks "format": "{FORMAT}"')
        with _reading("the record"):
            if (version := _field(data, "version", int)) not in (VERSION, LATEST_VERSION):
                raise ValueError(f"it has version {version}, and this release reads 1 and 2")
            rules = Rules.from_dict(_field(data, "rules", dict))
            game = Game(rules, totals=_items(data, "starting_totals", int))
            players = tuple(map(_read_player, _items(data, "players", dict)))
            if len(players) not in (0, rules.players):
                raise ValueError(f"it names {len(players)} players, not {players_in_words(rules)}")
            shuffle = _optional(data, "shuffle", dict)
            set_deals = _field(data, "set_deals", bool)
            record = cls(game, players, _read_shuffle(shuffle) if shuffle else None, set_deals)
            deals, totals = _items(data, "deals", dict), _items(data, "totals", int)
        for number, deal in enumerate(deals, start=1):
            _replay_deal(record, number, deal)
        if tuple(totals) != game.totals:
            raise RecordError(f"the totals are {totals}, but the deals give {list(game.totals)}")
        return record


def _version(rules: Rules) -> int:
    is_later = (
        rules.to_dict().keys() != STANDARD.to_dict().keys()
        or rules.passing == "no_hold"
        or rules.moon == "add_unless_losing"
    )
    return LATEST_VERSION if is_later else VERSION


def _passes_by_the_rules(game: Game) -> bool:
    finished = enumerate(game.deals[: len(game.scores)], start=1)
    return all(deal.direction == game.rules.direction(number) for number, deal in finished)


def _write_deal(deal: Deal) -> dict[str, Any]:
    return {
        "direction": deal.direction,
        "hands": [list(map(str, hand)) for hand in deal.dealt],
        "passes": [list(map(str, cards)) for cards in deal.passes],
        "plays": [str(play.card) for play in deal.plays],
        "scores": list(deal.scores),
    }


def _replay_deal(record: Record, number: int, data: dict[str, Any]) -> None:
    with _reading(f"deal {number}"):
        direction = parse_direction(_field(data, "direction", str), record.game.rules)
    usual = record.game.rules.direction(number)
    if record.set_deals or direction == usual:
        return _replay_moves(record.game, number, data, direction)
    # An earlier release wrote such games unmarked. If the moves don't bear it out, it is damage.
    if record.shuffle is None:
        with suppress(RecordError):
            return _replay_moves(record.game, number, data, direction)
    raise RecordError(f"deal {number}: the pass goes {usual}, not {direction}")


def _replay_moves(game: Game, number: int, data: dict[str, Any], direction: str) -> None:
    rules = game.rules
    with _reading(f"deal {number}"):
        deal = game.next_deal(_items(data, "hands", list), direction)
        passes, plays = _items(data, "passes", list), _field(data, "plays", list)
        scores = _items(data, "scores", int)
        if len(passes) != rules.players:
            raise ValueError(f"it has {len(passes)} passes, not {players_in_words(rules)}")
    for seat in rules.seats:
        with _reading(f"deal {number}, pass of seat {seat}"):
            if passes[seat] or deal.is_passing:
                deal.pass_cards(seat, parse_cards(passes[seat]))
    for index, card in enumerate(plays):
        with _reading(f"deal {number}, trick {index // rules.players + 1}, move {index + 1}"):
            if deal.turn is None:
                raise ValueError("the deal is already over")
            deal.play(deal.turn, Card.parse(card))
    with _reading(f"deal {number}"):
        if not deal.is_over:
            raise ValueError(f"it stops after move {len(plays)} of {len(rules.deck)}")
        if tuple(scores) != deal.scores:
            raise ValueError(f"the scores are {scores}, but the cards give {list(deal.scores)}")


def _read_player(data: dict[str, Any]) -> Player:
    is_program = bool(_optional(data, "program", bool))
    return Player(_optional(data, "name", str), _optional(data, "bot", str), is_program)


def _read_shuffle(data: dict[str, Any]) -> Shuffle:
    randomness = tuple(_items(data, "randomness", str))
    return Shuffle(_field(data, "commitment", str), randomness, _optional(data, "secret", str))


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise RecordError(f"{where}: {error}") from None


def _field(data: dict[str, Any], name: str, kind: type[T]) -> T:
    if name not in data:
        raise ValueError(f'"{name}" is missing')
    if type(value := data[name]) is not kind:
        raise ValueError(f'"{name}" must be {_KINDS[kind]}')
    return value


def _optional(data: dict[str, Any], name: str, kind: type[T]) -> T | None:
    return None if data.get(name) is None else _field(data, name, kind)


def _items(data: dict[str, Any], name: str, kind: type[T]) -> list[T]:
    items: list[T] = _field(data, name, list)
    if any(type(item) is not kind for item in items):
        raise ValueError(f'each item of "{name}" must be {_KINDS[kind]}')
    return items
