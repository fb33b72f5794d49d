import asyncio
from contextlib import closing

import pytest

from hearts.store.database import Database
from support.stored import add_people


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        asyncio.run(opened.write(add_people))
        yield opened
