"""All that one seat may know, and no more."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hearts.engine.cards import Card, Cards, in_order, parse_cards
from hearts.engine.legality import hearts_broken, playable
from hearts.engine.rules import (
    STANDARD,
    Direction,
    Rules,
    check_in_deck,
    check_seat,
    parse_direction,
    players_in_words,
    written,
)
from hearts.engine.tricks import Play, Scores, cards_taken, open_trick, winning_play


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    rules: Rules
    direction: Direction
    hand: Cards
    legal: Cards
    """Empty when the seat has nothing to decide; the whole hand while it has yet to pass."""
    passed: Cards
    received: Cards
    """Empty until all have passed."""
    plays: tuple[Play, ...]
    totals: Scores
    """The game's totals before this deal."""

    @classmethod
    def of(
        cls,
        seat: int,
        direction: str,
        dealt: Iterable[str],
        passed: Iterable[str] = (),
        received: Iterable[str] = (),
        plays: Iterable[tuple[int, str]] = (),
        totals: Sequence[int] | None = None,
        rules: Rules = STANDARD,
    ) -> "View":
        """Build a view from one seat's account of a deal, refusing one that cannot be true."""
        check_seat(seat, rules)
        way = parse_direction(direction, rules)
        dealt_cards, gone, come = parse_cards(dealt), parse_cards(passed), parse_cards(received)
        history = tuple(Play(player, Card.parse(card)) for player, card in plays)
        check_in_deck([*dealt_cards, *come, *(play.card for play in history)], rules)
        held = _hand_after_pass(way, dealt_cards, gone, come, rules)
        passing = way != "none" and not come
        if passing and history:
            raise ValueError("cards were played before the pass was over")
        turn = _follow_plays(seat, held, history, rules)
        hand = in_order(held.difference(play.card for play in history))
        if passing:
            legal = () if gone else hand
        else:
            legal = playable(hand, history, rules).legal if hand and turn == seat else ()
        return cls(seat, rules, way, hand, legal, gone, come, history, check_totals(totals, rules))

    @property
    def is_passing(self) -> bool:
        return self.direction != "none" and not self.received

    @property
    def trick(self) -> tuple[Play, ...]:
        """The cards of the trick in progress."""
        return tuple(open_trick(self.plays, self.rules))

    @property
    def taken(self) -> tuple[Cards, ...]:
        """Each seat's cards from the finished tricks."""
        return cards_taken(self.plays, self.rules)

    @property
    def hearts_broken(self) -> bool:
        return hearts_broken(self.plays, self.rules)


def position_line(view: View) -> str:
    """A decision as a `PASS` or `PLAY` line of the bots' protocol."""
    mine = [card for seat, card in view.plays if seat == view.seat]
    dealt = in_order({*view.hand, *mine, *view.passed} - set(view.received))
    lists: list[tuple[str, ...]] = [dealt]
    if not view.is_passing:
        lists += [view.passed, view.received, tuple(f"{seat}:{card}" for seat, card in view.plays)]
    fields = ["PASS" if view.is_passing else "PLAY", str(view.seat), view.direction]
    fields += [",".join(items) or "-" for items in lists]
    fields.append("totals=" + ",".join(map(str, view.totals)))
    changed = written(view.rules, always=()).items()
    if changed:
        fields.append("rules=" + ",".join(sorted(f"{k}:{v}".lower() for k, v in changed)))
    return " ".join(fields)


def check_totals(totals: Sequence[int] | None, rules: Rules = STANDARD) -> Scores:
    """A total for each seat. None stands for the start of a game."""
    if totals is None:
        return (0,) * rules.players
    if len(totals) != rules.players or any(total != int(total) for total in totals):
        raise ValueError(f"totals are {players_in_words(rules)} whole numbers, not {totals!r:.60}")
    if rules.partners and any(totals[one] != totals[other] for one, other in rules.sides):
        raise ValueError(f"partners share a total, so the totals cannot be {totals!r:.60}")
    return tuple(map(int, totals))


def _hand_after_pass(
    direction: Direction, dealt: Cards, passed: Cards, come: Cards, rules: Rules
) -> set[Card]:
    if len(set(dealt)) != rules.tricks or len(dealt) != rules.tricks:
        raise ValueError(f"a seat is dealt {rules.tricks} different cards")
    if direction == "none" and (passed or come):
        raise ValueError("no cards are passed when the direction is none")
    if passed and (len(passed) != 3 or len(set(passed) & set(dealt)) != 3):
        raise ValueError("the cards passed are three of those dealt")
    if come and (not passed or len(come) != 3 or len(set(come) - set(dealt)) != 3):
        raise ValueError("the cards received are three new ones, and follow a pass")
    return set(dealt) - set(passed) | set(come)


def _follow_plays(seat: int, held: set[Card], plays: tuple[Play, ...], rules: Rules) -> int | None:
    """Check the plays against what the seat knows, and say whose turn it is, if known."""
    turn = seat if rules.opening_card in held else None
    seen: set[Card] = set()
    for count, (player, card) in enumerate(plays, start=1):
        if player not in rules.seats or turn not in (None, player):
            raise ValueError(f"play {count}: it is not the turn of seat {player}")
        if card in seen or (card in held) != (player == seat):
            raise ValueError(f"play {count}: seat {player} cannot hold {card}")
        seen.add(card)
        if count % rules.players:
            turn = (player + 1) % rules.players
        else:
            turn = winning_play(plays[count - rules.players : count]).seat
    return turn
