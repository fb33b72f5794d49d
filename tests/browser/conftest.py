from pathlib import Path

import pytest

from support.browser import browser, visit

__all__ = ["browser", "visit"]


def pytest_collection_modifyitems(items):
    # These play truly shuffled deals against real timers. The summary lists every second try.
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.flaky(reruns=1))
