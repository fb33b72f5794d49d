"""What a table tells each caller. Every field is listed here; nothing is sent by default."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hearts.engine.legality import hearts_broken, options
from hearts.engine.settlement import places, settle
from hearts.engine.tricks import (
    JACK_BONUS,
    moon_shooter,
    open_trick,
    scores_points,
    winning_play,
)
from hearts.table import events as ev
from hearts.table import permissions
from hearts.table.schedule import clock, next_task
from hearts.table.seating import seat_claimed
from hearts.table.table import Seat, Table

Json = dict[str, Any]


def public_state(table: Table, names: Mapping[str, str], not_before: float = 0) -> Json:
    """The part of the state that is the same for every seat and every spectator."""
    game, phase, running = table.game, table.phase, clock(table, not_before)
    scores, totals = game.scores, game.totals
    resumes = phase == "scoring" or (phase == "waiting" and table.options.kind == "quick")
    task = next_task(table) if resumes else None
    return {
        "type": "state",
        "id": table.id,
        "seq": table.seq,
        "phase": phase,
        "deal": table.deal_number,
        "trick": table.trick_number,
        **(_deal_state(table) if game.deals else _NO_DEAL),
        "scores": scores,
        "moons": [moon_shooter(deal.taken) for deal in game.deals[: len(scores)]],
        "totals": totals,
        "result": {"places": places(totals), "chips": settle(totals, table.options.stake)}
        if phase == "over"
        else None,
        "seats": [seat_state(seat, names) for seat in table.seats],
        "host": table.seat_of(table.host),
        "options": table.options.to_dict(),
        "rated": table.rated,
        "commitment": table.commitment,
        "clock": running and {"starts": _millis(running.starts), "ends": _millis(running.ends)},
        "resumes": task and _millis(task.due),
        "next": table.next,
    }


def private_state(table: Table, player: str | None) -> Json:
    """The rest of the state: what this caller alone may know."""
    seat = table.seat_of(player)
    state: Json = {
        "seat": seat,
        "hand": (),
        "passed": (),
        "received": (),
        "legal": (),
        "barred": None,
        "joining": seat_claimed(table, player) if seat is None else None,
        "code": None if seat is None or table.is_finished else table.code,
        "can": list(_liberties(table, seat, player)),
    }
    if seat is not None and table.game.deals:
        view = table.deal.view(seat)
        state.update(hand=view.hand, passed=view.passed, received=view.received)
        if view.legal and table.stage == "started" and not table.is_playing_out:
            state["legal"] = view.legal
            if len(view.legal) < len(view.hand):
                state["barred"] = options(view.hand, view.plays, view.rules).barred_by
    return state


def public_events(table: Table, events: Sequence[ev.Event]) -> list[Json]:
    """The events of the row that led to `table`, with no card that is not face up."""
    if table.seq == 1:
        return []
    return [told for event in events for told in _tell(table, event)]


def seat_state(seat: Seat, names: Mapping[str, str]) -> Json | None:
    if seat.is_open:
        return None
    player = seat.player or seat.held_for
    return {
        "id": player,
        "name": player and names.get(player),
        "bot": seat.bot,
        "away": seat.away,
        "left": seat.left,
        "held": bool(seat.held_for),
        "joining": seat.claimed_by and names.get(seat.claimed_by),
    }


_NO_DEAL: Json = {
    "direction": None,
    "turn": None,
    "choosing": (),
    "plays": (),
    "takers": (),
    "winning": None,
    "hearts_broken": False,
    "taken": ((),) * 4,
    "points": (0,) * 4,
}


def _deal_state(table: Table) -> Json:
    deal, rules = table.deal, table.options.rules
    plays, trick = deal.plays, open_trick(deal.plays)
    taken = [[card for card in cards if scores_points(card, rules)] for cards in deal.taken]
    return {
        "direction": deal.direction,
        "turn": deal.turn if table.stage == "started" else None,
        "choosing": table.deciding if deal.is_passing else (),
        "plays": [{"seat": seat, "card": card} for seat, card in plays],
        "takers": [winning_play(plays[end - 4 : end]).seat for end in range(4, len(plays) + 1, 4)],
        "winning": winning_play(trick).seat if trick else None,
        "hearts_broken": hearts_broken(plays, rules),
        "taken": taken,
        "points": [sum(card.points or JACK_BONUS for card in cards) for cards in taken],
    }


def _liberties(table: Table, seat: int | None, player: str | None) -> Iterator[str]:
    if seat is None:
        free_bot = any(other.bot and not other.claimed_by for other in table.seats)
        welcome = player not in table.removed and seat_claimed(table, player) is None
        if permissions.takes_latecomers(table) and free_bot and welcome:
            yield "take_over"
        return
    if permissions.allows_hints(table):
        yield "hint"
    if permissions.allows_take_back(table, seat):
        yield "take_back"
    if permissions.is_practice(table):
        yield "count"


def _tell(table: Table, event: ev.Event) -> Iterator[Json]:
    match event:
        case ev.Played(seat, card, by):
            yield {"type": "played", "seat": seat, "card": card, "by": by}
            deal = table.deal
            if not open_trick(deal.plays):
                yield {"type": "trick_taken", "seat": winning_play(deal.plays[-4:]).seat}
            if deal.is_over:
                yield {"type": "scored", "scores": deal.scores, "moon": moon_shooter(deal.taken)}
        case ev.Passed(seat, _, by):
            yield {"type": "passed", "seat": seat, "by": by}
            if not table.deal.is_passing:
                yield {"type": "exchanged"}
        case ev.Dealt():
            yield {"type": "dealt", "deal": table.deal_number}
        case ev.Sat(seat) | ev.BotSat(seat):
            yield {"type": "sat", "seat": seat}
        case ev.Vacated(seat) | ev.WentAway(seat) | ev.CameBack(seat):
            yield {"type": event.type, "seat": seat}
        case ev.Ended() | ev.Closed():
            yield {"type": event.type}


def _millis(seconds: float) -> int:
    return round(seconds * 1000)
