"""Meeting: seekers, blocks, and what ratings remember of opponents."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass
