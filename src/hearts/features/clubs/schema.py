"""The SQL tables of clubs. All that is a club's is deleted with it."""

import sqlalchemy as sa

from hearts.store.schema import metadata, player_column


def _club_column(*, is_key: bool = True) -> sa.Column[str]:
    club = sa.ForeignKey("clubs.id", ondelete="CASCADE")
    return sa.Column("club_id", sa.Text, club, primary_key=is_key, nullable=False)


clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("invite", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False, index=True),
    sa.Column("season", sa.Integer, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)

club_members = sa.Table(
    "club_members",
    metadata,
    player_column(),
    _club_column(),
    # "organiser", "member", or "removed" for one whom no link lets back in.
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("since", sa.Double, nullable=False),
    sa.Index("ix_club_members_club", "club_id", "since"),
)

club_tables = sa.Table(
    "club_tables",
    metadata,
    sa.Column(
        "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    ),
    _club_column(is_key=False),
    # Whether the club was made from this game, whose players then need no link to join.
    sa.Column("founding", sa.Boolean, nullable=False),
    sa.Column("opened_at", sa.Double, nullable=False),
    sa.Index("ix_club_tables_club", "club_id", "opened_at"),
)

# A finished table, or an event, which has a name and an address of its own.
club_games = sa.Table(
    "club_games",
    metadata,
    _club_column(),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("season", sa.Integer, nullable=False),
    sa.Column("ended_at", sa.Double, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("url", sa.Text),
    sa.Column("finishers", sa.Text, nullable=False),
    sa.Column("counted", sa.Boolean, nullable=False),
    sa.Index("ix_club_games_ended", "club_id", "ended_at"),
)

club_results = sa.Table(
    "club_results",
    metadata,
    player_column(),
    _club_column(),
    sa.Column("game_id", sa.Text, primary_key=True),
    sa.Column("season", sa.Integer, nullable=False),
    sa.Column("place", sa.Integer, nullable=False),
    sa.Column("side", sa.Integer, nullable=False),
    sa.Column("score", sa.Double, nullable=False),
    sa.Index("ix_club_results_season", "club_id", "season"),
    sa.Index("ix_club_results_game", "game_id"),
)
