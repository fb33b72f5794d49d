import time

import pytest

from hearts.accounts import chips, removal
from hearts.accounts.audit import audit
from hearts.accounts.ledger import Entry
from support.bank import NEAR_THE_END, Game

UNGUARD = {
    "sqlite": ["DROP TRIGGER ledger_no_update", "DROP TRIGGER ledger_no_delete"],
    "postgresql": ["DROP TRIGGER ledger_no_change ON ledger"],
}
NUMBERS = {"amount", "line", "balance"}


class Undo(Exception):
    pass


@pytest.fixture(scope="module")
def samples(bank):
    """The id of one entry of each kind, in books that have every kind."""
    ana, ben, cai = bank.guests(3)
    for stake in (100, 100, 100, 10, 10, 10):
        bank.lose(ana, stake)
    bank.write(chips.top_up, ana, time.time())
    bank.finish([ben, cai], stake=50)
    bank.write(removal.delete, cai, time.time())
    bank.store(Game([ben], 3, NEAR_THE_END, stake=10).step())
    query = "SELECT min(id) FROM ledger GROUP BY kind, player_id IS NULL"
    ids = bank.read(lambda db: db.exec_driver_sql(query).scalars().all())
    assert len(ids) == 7
    return ids


def differences_after(bank, statement):
    def alter(db):
        for unguard in UNGUARD[db.dialect.name]:
            db.exec_driver_sql(unguard)
        assert db.exec_driver_sql(statement).rowcount
        raise Undo(audit(db).differences)

    with pytest.raises(Undo) as undone:
        bank.write(alter)
    return undone.value.args[0]


def test_sound_books_pass_and_are_counted(bank, samples):
    report = bank.read(audit)
    assert (report.differences, report.tables, report.settled, report.players) == ([], 8, 7, 3)
    rows = bank.read(lambda db: db.exec_driver_sql("SELECT count(*) FROM ledger").scalar())
    assert (report.entries, report.reserved.total()) == (rows, 30)


@pytest.mark.parametrize("column", Entry._fields)
def test_any_one_altered_value_is_found(bank, samples, column):
    value = f"coalesce({column}, '') || 'x'"
    if column in NUMBERS:
        value = f"coalesce({column}, 0) + {100 if column == 'line' else 1}"
    for entry in samples:
        # No log dates a deletion, or the arrival of a player who has been deleted.
        if column == "at":
            value = "at + 86400"
            if entry.startswith(("closing", "welcome")):
                continue
        altering = f"UPDATE ledger SET {column} = {value} WHERE id = '{entry}'"
        assert differences_after(bank, altering), entry


def test_any_one_missing_entry_is_found(bank, samples):
    for entry in samples:
        assert differences_after(bank, f"DELETE FROM ledger WHERE id = '{entry}'"), entry


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE wallets SET chips = chips + 1", "the wallet has chips"),
        ("UPDATE wallets SET reserved = 0", "0 chips are reserved, and the logs give 30"),
        ("DELETE FROM wallets", "the wallet has chips 0"),
        ("DELETE FROM table_log WHERE seq = 57", "nothing in its log calls for entry result:"),
        ("DELETE FROM table_log WHERE seq = 9", "Row 9 of table"),
        ("DELETE FROM table_log", "it has no log"),
        ("UPDATE table_log SET events = '[{' WHERE seq = 2", "is damaged"),
        (
            "UPDATE table_log SET events = replace(events, '\"stake\":50', '\"stake\":100')",
            "has amount 150, which should be 300",
        ),
        (
            "INSERT INTO ledger (id, kind, debit, credit, amount, at)"
            " VALUES ('gift', 'result', 'mint', 'house', 5, 0)",
            "entry gift has no player or table",
        ),
    ],
)
def test_other_damage_is_named(bank, samples, statement, finding):
    assert finding in "\n".join(differences_after(bank, statement))
