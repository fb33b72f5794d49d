"""What `scripts/test` does."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import BIN, PYTHON, ROOT, install_hearts, say
from programs import install_other_programs, install_system_programs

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
# Many tests wait on a server or a clock, so two cores keep four workers busy.
# A worker that a hung test has ended is not replaced, as the next would begin with that test.
TESTS = "pytest --numprocesses 4 --dist loadfile --max-worker-restart 0"
# pytest stops timing a test once it has failed, so its teardown and second try could still hang.
MOST_MINUTES = 30
COMPILE_BOTS = (PYTHON, "-c", "from hearts.bots.strong import warm_up; warm_up()")


def install() -> None:
    own = [str(BIN), str(ROOT / "node_modules" / ".bin")]
    os.environ["PATH"] = os.pathsep.join([*own, os.environ["PATH"]])
    with ThreadPoolExecutor() as meanwhile:
        system = meanwhile.submit(install_system_programs)
        install_hearts("cluster", "test")
        system.result()
    install_other_programs()


def passes(command: list[str], seconds: float | None = MOST_MINUTES * 60) -> bool:
    say(" ".join(command))
    try:
        return not subprocess.run(command, cwd=ROOT, timeout=seconds).returncode
    except subprocess.TimeoutExpired:
        say(f"Stopped after {seconds} s")
        return False


def main() -> None:
    # The tests start hundreds of Python processes, and each would compile every library again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install()
    if sys.argv[1:]:
        sys.exit(not passes(["pytest", *sys.argv[1:]], seconds=None))
    with subprocess.Popen(COMPILE_BOTS):  # Once, rather than in every worker.
        failed = [check for check in STATIC_CHECKS if not passes(check.split())]
    failed += [] if passes(TESTS.split()) else [TESTS]
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}")


main()
