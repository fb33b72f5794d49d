"""The commands that open a table from another or from set cards: rematch, take-back, set deal."""

from collections.abc import Container, Iterator
from dataclasses import replace

from hearts.engine.deal import Deal
from hearts.table import commands as cmd
from hearts.table import events as ev
from hearts.table.formats import PRIVATE, PUBLIC, TAKEN_BACK
from hearts.table.options import Options
from hearts.table.permissions import allows_take_back
from hearts.table.refusal import Refusal
from hearts.table.table import Table


def rematch(table: Table, maker: cmd.Sit, secret: str) -> cmd.Open:
    """The same table again, keeping a seat for everyone who stayed or was about to join.

    A program has usually exited, so its seat is left open.
    """
    return _again(table, maker, rematch_seat(table, maker.player), secret, without=table.programs)


def with_extra_seat(table: Table, maker: cmd.Sit, asker: str, secret: str) -> cmd.Open:
    """A new game in place of one under way, with one more seat, which is kept for `asker`."""
    again = _again(table, maker, table.own_seat(maker.player), secret)
    held = [*again.held, (len(table.seats), asker)]
    programs = [each for each in (maker.player, *dict(held).values()) if each in table.programs]
    options = again.options.with_extra_seat()
    return replace(again, options=options, held=held, promised=True, programs=programs)


def _again(
    table: Table, maker: cmd.Sit, own: int, secret: str, without: Container[str] = ()
) -> cmd.Open:
    # Strangers stay strangers, but a table that they chose is no longer a rated one.
    options = table.options.with_format(PUBLIC if table.format.public else PRIVATE)
    people = {
        number: player
        for number, seat in enumerate(table.seats)
        if number != own and (player := seat.claimed_by or (not seat.left and seat.player))
        if player not in without
    }
    bots = {n: level for n, level in _bots(table).items() if n != own and n not in people}
    return cmd.Open(options, secret, replace(maker, seat=own), bots, held=list(people.items()))


def rematch_seat(table: Table, player: str) -> int:
    claimed = table.seat_claimed(player)
    own = table.own_seat(player) if claimed is None else claimed
    if table.stage != "over":
        raise Refusal("not_over")
    return own


def take_back(table: Table, player: str, secret: str) -> cmd.Open:
    """The same game, at the player's last real choice of this deal."""
    own = table.own_seat(player)
    if not allows_take_back(table, own):
        raise Refusal("take_back_not_allowed")
    *earlier, current = table.game.deals
    history = [event for deal in earlier for event in _events(deal, own)]
    history += _events_before(current, own, _last_choice(current, own))
    options = table.options.with_format(TAKEN_BACK if table.format.shuffled else table.format)
    maker = cmd.Sit(player, own, program=player in table.programs)
    totals = table.game.starting_totals
    return cmd.Open(options, secret, maker, _bots(table), totals=totals, history=history)


def set_deal(
    deal: Deal, options: Options, player: str, secret: str, seat: int = 0, trick: int = 0
) -> cmd.Open:
    """One deal against bots, from the seat's decision at `trick`, or from the start for 0."""
    return cmd.Open(
        replace(options, rules=deal.rules),
        secret,
        cmd.Sit(player, seat),
        {number: options.level for number in deal.rules.seats if number != seat},
        totals=deal.totals,
        history=_events_before(deal, seat, trick),
    )


def _bots(table: Table) -> dict[int, str]:
    return {number: seat.bot for number, seat in enumerate(table.seats) if seat.bot}


def _events(deal: Deal, own: int) -> Iterator[ev.Event]:
    yield ev.Dealt(deal.dealt, deal.direction)
    for seat, cards in enumerate(deal.passes):
        if cards:
            yield ev.Passed(seat, cards, "player" if seat == own else "bot")
    for seat, card in deal.plays:
        yield ev.Played(seat, card, "player" if seat == own else "bot")


def _events_before(deal: Deal, own: int, trick: int) -> list[ev.Event]:
    events = list(_events(deal, own))
    if trick == 0:
        return events[:1]
    turns = [
        n for n, event in enumerate(events) if isinstance(event, ev.Played) and event.seat == own
    ]
    return events[: turns[trick - 1]]


def _last_choice(deal: Deal, own: int) -> int:
    """The last trick at which the seat had more than one legal card, or 0."""
    again, last = Deal(deal.dealt, deal.direction, deal.rules), 0
    for seat, cards in enumerate(deal.passes):
        if cards:
            again.pass_cards(seat, cards)
    for index, (seat, card) in enumerate(deal.plays):
        if seat == own and len(again.legal_cards(seat)) > 1:
            last = index // deal.rules.players + 1
        again.play(seat, card)
    return last
