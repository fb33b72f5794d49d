import pytest

from support.bank import Bank


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def url(request, tmp_path_factory):
    if request.param == "sqlite":
        return tmp_path_factory.mktemp("bank") / "hearts.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="module")
def bank(url):
    """A module's tests share one database, whose books must pass the audit after all of them."""
    with Bank(url) as opened:
        yield opened
        assert opened.differences() == []
