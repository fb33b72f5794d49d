import pytest

from support.browser import browser, visit

__all__ = ["browser", "visit"]


@pytest.fixture
def server(own_server):
    return own_server
