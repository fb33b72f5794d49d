from collections import Counter
from typing import Annotated

from typer import Exit, Option, echo

from hearts.cli._database import DatabaseOption


def doctor(
    database: DatabaseOption = None,
    broker: Annotated[str | None, Option(metavar="URL", help="As given to `serve`.")] = None,
) -> None:
    """Check this installation, and say how to cure each fault. Give it the server's settings."""
    from hearts.server.doctor import examine

    verdicts: Counter[str] = Counter()
    for finding in examine(database=database, broker=broker):
        verdicts[finding.verdict] += 1
        echo(str(finding))
    echo(f"\nFaults: {verdicts['FAULT']}. Warnings: {verdicts['warning']}.")
    raise Exit(1 if verdicts["FAULT"] else 0)
