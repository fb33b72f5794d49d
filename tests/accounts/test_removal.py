import time

import pytest

from hearts.accounts import ledger, moderation, players, removal
from hearts.accounts.login import Accounts
from hearts.features.players import profiles
from hearts.store import log
from hearts.store.schema import metadata
from hearts.table.refusal import Refusal
from support.bank import NEAR_THE_END, Game

DAY = 24 * 3600


def tables_naming(db, player):
    return {
        table.name
        for table in metadata.tables.values()
        for name in ("id", "player_id")
        if name in table.c and db.execute(table.select().where(table.c[name] == player)).first()
    }


def test_deleting_a_player_leaves_others_games_and_the_books_whole(bank):
    ana, ben = bank.guests(2)
    bank.run(Accounts(bank.database).sign_up(ana, "ana", "long enough"))
    game = bank.finish([ana, ben], kind="quick", stake=100)
    before = bank.read(profiles.profile, ben), bank.balance(ben)
    bank.write(removal.delete, ana, time.time())

    assert bank.read(tables_naming, ana) <= {"ledger", "notices"}
    assert bank.read(ledger.of_player, ana)[0].balance == 0
    assert (bank.read(profiles.profile, ben), bank.balance(ben)) == before
    deleted = bank.read(profiles.past_games, ben)[0].seats[0]
    assert (deleted.id, deleted.name) == (None, "Anon")
    assert bank.read(log.replay, game.id).game.totals == game.table.game.totals
    assert bank.differences() == []
    bank.run(Accounts(bank.database).sign_up(ben, "ana", "the name is free"))


def test_a_rated_game_ends_well_after_a_leaver_is_deleted(bank):
    ana, ben = bank.guests(2)
    game = bank.store(Game([ana, ben], 2, NEAR_THE_END, kind="quick").leave(ana))
    bank.write(removal.delete, ana, time.time())
    bank.store(game.play())
    rating = bank.read(profiles.profile, ben).rating
    assert (rating.games, rating.value) == (1, 1500)  # Nobody gains from a leaver.


@pytest.mark.parametrize(("stake", "code"), [(10, "chips_at_stake"), (0, "still_seated")])
def test_a_player_whom_a_table_needs_is_not_deleted(bank, stake, code):
    ana = bank.guest()
    bank.store(Game([ana], 3, stake=stake))
    with pytest.raises(Refusal, match=code):
        bank.write(removal.delete, ana, time.time())


def test_only_idle_guests_are_pruned(bank):
    idle, gambler, back, member, banned, seated, leaver, late = people = bank.guests(8)
    bank.lose(gambler, 10)
    bank.run(Accounts(bank.database).sign_up(member, "member", "long enough"))
    bank.write(moderation.set_banned, banned, True)
    bank.store(Game([seated], 3))
    bank.store(Game([leaver], 3, stake=10).leave(leaver))
    fresh, now = bank.guest(), time.time()
    for player in people:
        bank.write(players.note_seen, player, now - 40 * DAY)

    def visit(player):
        assert bank.run(players.identify(bank.database, bank.tokens[player]))

    visit(back)
    found = bank.read(removal.idle_guests, now - 30 * DAY)
    assert set(found) == {idle, gambler, late}
    visit(late)
    assert bank.write(removal.remove_idle_guests, found, now - 30 * DAY, now) == 2
    everyone = {*people, fresh}
    assert bank.read(players.known_names, everyone).keys() == everyone - {idle, gambler}
