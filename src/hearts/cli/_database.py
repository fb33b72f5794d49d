"""What the commands that work on a site's database share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hearts.cli._errors import fail

if TYPE_CHECKING:
    from hearts.store.database import Database

DatabaseOption = Annotated[
    str | None,
    Option(
        metavar="URL",
        envvar="HEARTS_DATABASE",
        help="Where games are kept: a file, or postgresql://…",
        show_default="in your data folder",
    ),
]


@contextmanager
def failing_clearly() -> Iterator[None]:
    from pydantic import ValidationError

    from hearts.store.errors import CannotOpen, StoreUnavailable

    try:
        yield
    except CannotOpen as error:
        fail(str(error))
    except ValidationError as invalid:
        first = invalid.errors()[0]
        fail(f"HEARTS_{str(first['loc'][0]).upper()} cannot be used: {first['msg']}")
    except StoreUnavailable as error:
        fail(f"the database failed: {error}")


@contextmanager
def opened(url: str | None) -> Iterator["Database"]:
    """A database that exists already. A server may be running on it."""
    from hearts.store.backups import BackupSettings
    from hearts.store.database import Database

    with failing_clearly():
        backups = BackupSettings().backups_of(url)
        with closing(Database(url, create=False, backups=backups)) as database:
            yield database
