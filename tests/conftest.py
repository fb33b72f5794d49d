import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from support.clients import Player
from support.controlled import ControlledServer
from support.deals import CHANCE
from support.services import database_url, postgres, valkey  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# What `scripts/test --quick` leaves out, besides any test that is marked slow.
SLOW_PROGRAMS = {"browser", "postgres", "postgresql", "valkey"}
SLOW_FILES = (
    # They start, stop or kill many processes.
    "accounts/test_settling_through_kills.py",
    "cli/",
    "compatibility/",
    "server/test_daily_backup.py",
    "server/test_doctor.py",
    "server/test_features.py",
    "features/tournaments/test_crashes.py",
    "web/table/test_absence.py",
    "envs/test_guide.py",
    "lab/arena/test_match.py",
    "lab/client/test_sitting.py",
    "live/cluster/",
    "live/thinking/test_pool.py",
    "live/test_faults.py",
    "scripts/test_messages.py",
    "test_controlled_server.py",
    "test_wheel.py",
    "web/test_hosting.py",
    "web/test_openapi.py",
    # They train, search or play thousands of deals.
    "bots/test_learned.py",
    "bots/test_styles.py",
    "engine/test_oracle.py",
    "features/analysis/test_routes.py",
    "features/daily/test_routes.py",
    "features/practice/test_hints.py",
    "features/review/test_api.py",
    "features/review/test_background.py",
    "lab/training/",
    "bots/test_master.py",
    "coach/test_review.py",
    "table/test_never_stuck.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        needs = {*item.fixturenames, *(value for value in values if isinstance(value, str))}
        if needs & SLOW_PROGRAMS or item.nodeid.removeprefix("tests/").startswith(SLOW_FILES):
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
    """Shared by a file's tests, with set cards and held time: see support/controlled.py."""
    with ControlledServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def controlled_server(request, tmp_path):
    """The same for one test alone. `@pytest.mark.settings(...)` configures it."""
    marker = request.node.get_closest_marker("settings")
    with ControlledServer(tmp_path / "server", **marker.kwargs if marker else {}) as running:
        yield running


@pytest.fixture
def clock(server):
    """`clock.advance(seconds)` is the only way that time passes for the server and its pages."""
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
