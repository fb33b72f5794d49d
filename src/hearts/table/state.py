"""What a table tells each caller. It is built field by field: nothing is sent by default."""

from collections.abc import Iterator, Mapping, Sequence

from hearts.engine.cards import DECK
from hearts.engine.deal import Deal
from hearts.engine.legality import hearts_broken
from hearts.engine.rules import MOST_PLAYERS, STANDARD
from hearts.engine.settlement import places, settle
from hearts.engine.tricks import (
    Play,
    is_sun,
    moon_shooter,
    open_trick,
    points_taken,
    pooled,
    winning_play,
)
from hearts.table import events as ev
from hearts.table import permissions
from hearts.table.messages import (
    DealState,
    MovingState,
    PlayedCard,
    PrivateState,
    Result,
    ScoredEvent,
    SeatState,
    StateEvent,
    SteadyState,
    millis,
)
from hearts.table.schedule import clock, next_task
from hearts.table.table import Seat, Table


def steady_state(
    table: Table, names: Mapping[str, str], acting_host: str | None = None
) -> SteadyState:
    scores, rules = table.game.scores, table.options.rules
    finished = table.game.deals[: len(scores)]
    state: SteadyState = {
        "type": "state",
        "id": table.id,
        "deal": table.deal_number,
        "scores": scores,
        "moons": [moon_shooter(deal.scoring_cards, rules) for deal in finished],
        "totals": table.game.totals,
        "result": _result(table) if table.stage == "over" else None,
        "seats": seat_states(table, names),
        "host": table.seat_of(acting_host or table.host),
        "absent_host": table.seat_of(table.host) if acting_host else None,
        "options": table.options.to_dict(),
        "rated": table.rated,
        "commitment": table.commitment,
        "next": table.next,
    }
    # Only where they apply, so that a program written for four sees what it always has.
    if rules.players != STANDARD.players:
        state["tricks"], state["opening_card"] = rules.tricks, rules.opening_card
    if rules.partners:
        state["pairs"] = rules.sides
    if table.extra_asker and not table.is_finished:
        state["extra_asker"] = {"id": table.extra_asker, "name": names.get(table.extra_asker)}
    return state


def _result(table: Table) -> Result:
    totals, stake = table.game.totals, table.options.stake
    chips = settle(totals, stake) if stake else (0,) * len(totals)
    return {
        "places": places(table.own_totals, table.options.rules),
        "chips": chips,
        "mostly_bot": [number for number, seat in enumerate(table.seats) if seat.mostly_bot],
    }


def moving_state(
    table: Table,
    events: Sequence[ev.Event] = (),
    not_before: float = 0,
    preparing: bool = False,
    less_search: bool = False,
) -> MovingState:
    """`events` are those of the row that led to `table`."""
    phase, running = table.phase, clock(table, not_before)
    resumes = phase == "scoring" or (phase == "waiting" and table.format.matched)
    task = next_task(table) if resumes else None
    return {
        "seq": table.seq,
        "phase": phase,
        "trick": table.trick_number,
        **(_deal_state(table) if table.deal_number else _no_deal(len(table.seats))),
        "clock": {"starts": millis(running.starts), "ends": millis(running.ends)}
        if running
        else None,
        "resumes": millis(task.due) if task else None,
        "stood_in": table.stood_in,
        "preparing": preparing,
        "less_search": less_search,
        "events": [told for event in events for told in _tell(table, event)]
        if table.seq > 1
        else [],
    }


def private_states(table: Table, players: Sequence[str | None]) -> list[PrivateState]:
    """One for each caller, working out only once what is alike for them."""
    deal = table.deal if table.deal_number else None
    hands, passes = (deal.hands, deal.passes) if deal else (((),) * len(table.seats),) * 2
    deciding = table.deciding if deal and not table.is_playing_out else ()
    is_practice = permissions.is_practice(table)
    code = None if table.is_finished else table.code
    return [
        _spectator_state(table, player)
        if (seat := table.seat_of(player)) is None
        else {
            "seat": seat,
            "hand": hands[seat],
            "passed": passes[seat],
            "received": deal.received(seat) if deal else (),
            "legal": deal.legal_cards(seat) if deal and seat in deciding else (),
            "barred": deal.barred_by if deal and seat in deciding else None,
            "joining": None,
            "asking": None,
            "former_seat": None,
            "removed": False,
            "code": code,
            "can": _allowed(table, seat, is_practice) if is_practice or table.options.hints else [],
        }
        for player in players
    ]


def seat_states(table: Table, names: Mapping[str, str]) -> list[SeatState | None]:
    return [_seat_state(seat, names, table.programs) for seat in table.seats]


def _seat_state(seat: Seat, names: Mapping[str, str], programs: frozenset[str]) -> SeatState | None:
    player = seat.player or seat.held_for
    if not (player or seat.bot):
        return None
    state: SeatState = {
        "id": player,
        "name": player and names.get(player),
        "bot": seat.bot,
        "program": player in programs,
        "away": seat.away,
        "left": seat.left,
        "held": bool(seat.held_for),
        "joining": seat.claimed_by and names.get(seat.claimed_by),
        "asker": {"id": seat.asked_by, "name": names.get(seat.asked_by)} if seat.asked_by else None,
    }
    if seat.promised:
        state["promised"] = True
    return state


def _no_deal(players: int) -> DealState:
    return {
        "direction": None,
        "turn": None,
        "choosing": (),
        "plays": (),
        "takers": (),
        "winning": None,
        "hearts_broken": False,
        "taken": ((),) * players,
        "points": (0,) * players,
    }


# Built once, as every state repeats every card played so far.
_PLAYS: dict[Play, PlayedCard] = {
    Play(seat, card): {"seat": seat, "card": card} for seat in range(MOST_PLAYERS) for card in DECK
}


def _deal_state(table: Table) -> DealState:
    deal, rules = table.deal, table.options.rules
    plays, taken, size = deal.plays, deal.scoring_cards, rules.players
    trick = open_trick(plays, rules)
    # Whoever leads a trick took the one before.
    takers = [play.seat for play in plays[size::size]]
    if plays and not trick:
        takers.append(winning_play(plays[-size:]).seat)
    return {
        "direction": deal.direction,
        "turn": deal.turn if table.stage == "started" else None,
        "choosing": table.deciding if deal.is_passing else (),
        "plays": list(map(_PLAYS.__getitem__, plays)),
        "takers": takers,
        "winning": winning_play(trick).seat if trick else None,
        "hearts_broken": hearts_broken(plays, rules),
        "taken": taken,
        "points": [points_taken(cards, rules) if cards else 0 for cards in pooled(taken, rules)],
    }


def _spectator_state(table: Table, player: str | None) -> PrivateState:
    joining, asking = table.seat_claimed(player), table.seat_asked(player)
    former = [n for n, seat in enumerate(table.seats) if player and seat.kept_for == player]
    free_bot = any(seat.bot and not seat.claimed_by for seat in table.seats)
    is_welcome = joining is None and asking is None and player not in table.removed
    return {
        "seat": None,
        "hand": (),
        "passed": (),
        "received": (),
        "legal": (),
        "barred": None,
        "joining": joining,
        "asking": asking,
        "former_seat": former[0] if former and permissions.takes_latecomers(table) else None,
        "removed": player in table.removed,
        "code": None,
        "can": ["take_over"] * (free_bot and is_welcome and permissions.takes_latecomers(table)),
    }


def _allowed(table: Table, seat: int, is_practice: bool) -> list[str]:
    hint, take_back = permissions.allows_hints(table), permissions.allows_take_back(table, seat)
    return ["hint"] * hint + ["take_back"] * take_back + ["count"] * is_practice


def _tell(table: Table, event: ev.Event) -> Iterator[StateEvent]:
    """An event with no card that is not face up."""
    match event:
        case ev.Played(seat, card, by):
            yield {"type": "played", "seat": seat, "card": card, "by": by}
            deal = table.deal
            if not open_trick(deal.plays, deal.rules):
                trick = deal.plays[-deal.rules.players :]
                yield {"type": "trick_taken", "seat": winning_play(trick).seat}
            if deal.is_over:
                yield _scored(deal)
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


def _scored(deal: Deal) -> ScoredEvent:
    moon = moon_shooter(deal.taken, deal.rules)
    told: ScoredEvent = {"type": "scored", "scores": deal.scores, "moon": moon}
    if is_sun(deal.taken, deal.rules):
        told["sun"] = True
    return told
