"""Accounts, the ledger, results and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
_APPEND_ONLY = {
    "sqlite": [
        f"CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger {_REFUSE}",
        f"CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger {_REFUSE}",
        # INSERT OR REPLACE deletes without firing the trigger above.
        f"""CREATE TRIGGER ledger_no_replace BEFORE INSERT ON ledger
            WHEN EXISTS (SELECT 1 FROM ledger WHERE id = NEW.id)
              OR EXISTS (SELECT 1 FROM ledger WHERE player_id = NEW.player_id AND line = NEW.line)
            {_REFUSE}""",
    ],
    "postgresql": [
        """CREATE FUNCTION ledger_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
             RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';
           END $$""",
        """CREATE TRIGGER ledger_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger
           FOR EACH STATEMENT EXECUTE FUNCTION ledger_is_append_only()""",
    ],
}


def upgrade() -> None:
    _people()
    _chips()
    _games()


def _player() -> sa.Column[str]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, owner, primary_key=True)


def _people() -> None:
    op.create_table(
        "accounts",
        _player(),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False, unique=True),
        sa.Column("password_hash", sa.Text, nullable=False),
        sa.Column("recovery_hash", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    for name in ("seen_at", "banned_at"):
        op.add_column("players", sa.Column(name, sa.Double))


def _chips() -> None:
    op.create_table(
        "wallets",
        _player(),
        sa.Column("chips", sa.BigInteger, nullable=False),
        sa.Column("reserved", sa.BigInteger, nullable=False),
        sa.Column("lines", sa.Integer, nullable=False),
        sa.CheckConstraint("chips >= 0 AND reserved >= 0", name="never_overdrawn"),
    )
    op.create_table(
        "ledger",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("debit", sa.Text, nullable=False),
        sa.Column("credit", sa.Text, nullable=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("player_id", sa.Text),
        sa.Column("table_id", sa.Text, index=True),
        sa.Column("line", sa.Integer),
        sa.Column("balance", sa.BigInteger),
        sa.UniqueConstraint("player_id", "line", name="one_entry_a_line"),
        sa.CheckConstraint("amount >= 0 AND amount = CAST(amount AS BIGINT)", name="whole_chips"),
        sa.CheckConstraint("debit <> credit", name="two_accounts"),
        sqlite_with_rowid=False,
    )
    for statement in _APPEND_ONLY[op.get_bind().dialect.name]:
        op.execute(statement)


def _games() -> None:
    op.create_table(
        "results",
        _player(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("section", sa.Text, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("stake", sa.Integer, nullable=False),
        sa.Column("mark", sa.Text),
        sa.Column("rating", sa.Integer),
        sa.Column("rating_change", sa.Integer),
        sa.UniqueConstraint("table_id", "player_id", name="one_result_a_game"),
        sa.Index("ix_results_section", "player_id", "section", "number"),
    )
    op.create_table(
        "tallies",
        _player(),
        sa.Column("section", sa.Text, primary_key=True),
        *(
            sa.Column(name, sa.Integer, nullable=False)
            for name in ("games", "wins", "deals", "points", "queens", "moons")
        ),
    )
    op.create_table(
        "ratings",
        _player(),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("opponents", sa.Text, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Index("ix_ratings_listed", "listed", "mu"),
    )
