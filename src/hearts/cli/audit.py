from typer import echo

from hearts.cli._database import DatabaseOption, opened
from hearts.cli._errors import fail

_SHOWN = 100


def audit(database: DatabaseOption = None) -> None:
    """Check every chip against the game logs. It can run beside the server."""
    import asyncio

    from hearts.accounts.audit import audit as check

    with opened(database) as db:
        report = asyncio.run(db.read(check))
    echo(f"Stake tables: {report.tables:,} ({report.settled:,} settled)")
    echo(f"Players with entries: {report.players:,}")
    echo(f"Entries: {report.entries:,}")
    echo(f"Reserved at tables: {report.reserved.total():,}")
    echo(f"House: {report.house:+,}")
    for difference in report.differences[:_SHOWN]:
        echo(difference)
    if report.differences:
        fail(f"the books do not match the game logs (differences: {len(report.differences):,})")
    echo("The books match the game logs.")
