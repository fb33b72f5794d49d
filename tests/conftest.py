import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from support.clients import Player
from support.controlled import ControlledServer
from support.deals import CHANCE
from support.server import Server
from support.services import database_url, postgres, valkey  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs one of these programs is slow without saying so."""
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        words = {*item.fixturenames, *(value for value in values if isinstance(value, str))}
        if words & {"browser", "postgres", "postgresql", "valkey"}:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A test and its fixtures make up the same games, whatever ran before them."""
    CHANCE.seed(item.nodeid)


@pytest.fixture(scope="session", autouse=True)
def _one_blas_thread():
    """On a busy machine, BLAS threads that spin for one another slow a test many times over."""
    import numpy  # noqa: F401

    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """For a file's tests that need no settings of their own. No other file leaves tables on it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def controlled_server(request, tmp_path):
    """A new server with set cards and held time. `@pytest.mark.settings(...)` configures it."""
    marker = request.node.get_closest_marker("settings")
    with ControlledServer(tmp_path / "server", **marker.kwargs if marker else {}) as running:
        yield running


@pytest.fixture
def clock(server):
    """For a file whose `server` is a controlled one, as it is in every browser test."""
    return server.clock


@pytest.fixture
def new_player(server):
    made = []

    def make(name=None):
        made.append(Player(server.url, name))
        return made[-1]

    yield make
    for player in made:
        player.http.close()
