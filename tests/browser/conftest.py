import pytest

from support.browser import browser, close_browser, visit

__all__ = ["browser", "visit"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        if not (nextitem and "browser" in nextitem.fixturenames):
            close_browser()


@pytest.fixture
def server(controlled_server):
    return controlled_server
