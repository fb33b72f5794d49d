"""What `scripts/test` does."""

import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import BIN, PYTHON, ROOT, install_hearts, say
from programs import install_other_programs, install_system_programs, say_which_browsers_are_missing

STATIC_CHECKS = (
    "ruff check .",
    "ruff format --check .",
    "mypy",
    "lint-imports",
    "python scripts/generate.py --check",
    "tsc",
    "biome ci --error-on-warnings",
    "npm run --silent browsers",
    "npm test --silent",
)
# A worker that a hung test has ended is not replaced, as the next would begin with that test.
# Files keep their order, so that those with a browser follow one another and can share it.
PYTEST = "pytest --dist loadfile --no-loadscope-reorder --max-worker-restart 0"
# Many of the slow tests wait on other programs, so two cores keep four workers busy.
TESTS = f"{PYTEST} --numprocesses 4"
QUICK_TESTS = f"{PYTEST} --numprocesses 2 -m 'not slow'"
LEFT_OUT = (
    "--quick left out the tests that need a browser, PostgreSQL or Valkey, the SLOW_FILES in "
    "tests/conftest.py, and any marked slow. `scripts/test -m slow` runs them."
)
# pytest stops timing a test once it has failed, so its teardown could still hang.
MOST_MINUTES = 30
COMPILE_BOTS = (PYTHON, "-c", "from hearts.bots.strong import warm_up; warm_up()")


def install() -> None:
    own = [str(BIN), str(ROOT / "node_modules" / ".bin")]
    os.environ["PATH"] = os.pathsep.join([*own, os.environ["PATH"]])
    with ThreadPoolExecutor() as meanwhile:
        system = meanwhile.submit(install_system_programs)
        install_hearts("cluster", "envs", "test")
        system.result()
    install_other_programs()


def passes(command: list[str], seconds: float | None = MOST_MINUTES * 60) -> bool:
    say(shlex.join(command))
    try:
        return not subprocess.run(command, cwd=ROOT, timeout=seconds).returncode
    except subprocess.TimeoutExpired:
        say(f"Stopped after {seconds} s")
        return False


def main() -> None:
    # The tests start hundreds of Python processes, and each would compile every library again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install()
    is_quick = sys.argv[1:] == ["--quick"]
    if sys.argv[1:] and not is_quick:
        sys.exit(not passes(["pytest", *sys.argv[1:]], seconds=None))
    with subprocess.Popen(COMPILE_BOTS):  # Once, rather than in every worker.
        failed = [check for check in STATIC_CHECKS if not passes(check.split())]
    tests = QUICK_TESTS if is_quick else TESTS
    failed += [] if passes(shlex.split(tests)) else [tests]
    if is_quick:
        say(LEFT_OUT)
    else:
        say_which_browsers_are_missing()
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}")


main()
