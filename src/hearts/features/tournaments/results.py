"""Stores what each table scores, in the same transaction as the table's own row."""

from collections.abc import Sequence
from functools import partial

import orjson
import sqlalchemy as sa

from hearts.engine.deal import Deal
from hearts.engine.rules import Rules
from hearts.features.tournaments import storage
from hearts.features.tournaments.storage import UNFINISHED, GameStage, entries, plays
from hearts.store.database import Connection, Work
from hearts.store.log import Change
from hearts.table import events as ev
from hearts.table.refusal import Refusal
from hearts.table.table import Table


def writes_for(change: Change) -> list[Work]:
    """The last card of a deal is a plain move, so its score is stored with the next deal."""
    table = change.after
    if table.seq == 1:
        return [partial(_note_opening, table.id)]
    writes: list[Work] = []
    for event in change.events:
        match event:
            case ev.Dealt() | ev.Ended() | ev.Closed():
                writes.append(partial(note_table, table=table, now=change.at))
            case ev.WentAway(seat, left=True) if table.format.directed:
                writes.append(partial(_set_status, table, seat, "absent", ["in"]))
            case ev.CameBack(seat) if table.format.directed:
                writes.append(partial(_set_status, table, seat, "in", ["absent", "withdrawn"]))
    return writes


def note_table(db: Connection, table: Table, now: float) -> None:
    finished = table.game.deals[: len(table.game.scores)]
    game = note_deals(db, table.id, finished, table.stage, now)
    if game is None:
        return
    movers = [seat.player for seat in table.seats if seat.player and seat.own_decisions]
    storage.update_entries(db, game.tournament_id, movers, ~entries.c.has_moved, has_moved=True)
    if table.stage == "over" and table.format.directed:
        absent = [player for player in table.people if player not in movers]
        not_back = entries.c.status == "in", entries.c.entered_at <= game.drawn_at
        storage.update_entries(db, game.tournament_id, absent, *not_back, status="absent")


def note_deals(
    db: Connection, table_id: str, deals: Sequence[Deal], table_stage: str, now: float
) -> storage.StoredGame | None:
    """Store a game's finished deals, and give it as it was. One that has ended never changes."""
    if (game := storage.game(db, table_id)) is None:
        return None
    tournament = storage.get(db, game.tournament_id, lock=True)
    if (game := storage.game(db, table_id)) is None or game.is_finished:
        return None
    new = list(enumerate(deals, start=1))[len(game.scores) :]
    stage: GameStage = "over" if table_stage == "over" else "playing"
    if table_stage == "closed":
        stage = "stopped" if tournament.ending else "closed"
    scores = [*game.scores, *(deal.scores for _, deal in new)]
    storage.update_game(db, table_id, UNFINISHED, stage=stage, scores=scores)
    if new and tournament.shares_deals:
        rows = [{"table_id": table_id, "deal": n, "moves": _written(deal)} for n, deal in new]
        db.execute(sa.insert(plays), rows)
    storage.update(db, tournament, **({} if stage == "playing" else {"due_at": now}))
    return game


def stored_deals(
    db: Connection, table_ids: Sequence[str], deal: int, rules: Rules
) -> dict[str, Deal]:
    query = sa.select(plays.c.table_id, plays.c.moves).filter_by(deal=deal)
    rows = db.execute(query.where(plays.c.table_id.in_(table_ids)))
    return {table_id: _read(moves, rules) for table_id, moves in rows}


def _note_opening(table_id: str, db: Connection) -> None:
    """A table opens once: not after its tournament has ended, nor again after it was pruned."""
    game = storage.game(db, table_id)
    tournament = storage.find(db, game.tournament_id, lock=True) if game else None
    if not (tournament and storage.update_game(db, table_id, ["drawn"], stage="playing")):
        raise Refusal("table_closed")
    storage.update(db, tournament)


def _set_status(table: Table, seat: int, status: str, was: Sequence[str], db: Connection) -> None:
    if game := storage.game(db, table.id):
        tournament = storage.get(db, game.tournament_id, lock=True)
        player = table.seats[seat].player or ""
        storage.update_entries(
            db, tournament.id, [player], entries.c.status.in_(was), status=status
        )
        storage.update(db, tournament)


def _written(deal: Deal) -> str:
    hands, passes = ([" ".join(cards) for cards in each] for each in (deal.dealt, deal.passes))
    cards = " ".join(play.card for play in deal.plays)
    moves = {"hands": hands, "direction": deal.direction, "passes": passes, "cards": cards}
    return orjson.dumps(moves).decode()


def _read(stored: str, rules: Rules) -> Deal:
    moves = orjson.loads(stored)
    deal = Deal([hand.split() for hand in moves["hands"]], moves["direction"], rules)
    for seat, cards in enumerate(moves["passes"]):
        if cards:
            deal.pass_cards(seat, cards.split())
    for card in moves["cards"].split():
        deal.play(deal.turn or 0, card)
    return deal
