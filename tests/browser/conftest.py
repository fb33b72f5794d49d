import pytest

from support.browser import browser, visit

__all__ = ["browser", "visit"]


@pytest.fixture
def server(controlled_server):
    return controlled_server
