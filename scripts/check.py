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
    "tsc",
    "biome ci --error-on-warnings",
)
# Many tests wait on a server or a clock, so two cores keep four workers busy.
TESTS = "pytest --numprocesses 4 --dist loadfile"
COMPILE_BOTS = (PYTHON, "-c", "from hearts.bots.strong import warm_up; warm_up()")


def install() -> None:
    own = [str(BIN), str(ROOT / "node_modules" / ".bin")]
    os.environ["PATH"] = os.pathsep.join([*own, os.environ["PATH"]])
    with ThreadPoolExecutor() as meanwhile:
        system = meanwhile.submit(install_system_programs)
        install_hearts("cluster", "test")
        system.result()
    install_other_programs()


def passes(command: list[str]) -> bool:
    say(" ".join(command))
    return not subprocess.run(command, cwd=ROOT).returncode


def main() -> None:
    # The tests start hundreds of Python processes, and each would compile every library again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install()
    if sys.argv[1:]:
        sys.exit(not passes(["pytest", *sys.argv[1:]]))
    with subprocess.Popen(COMPILE_BOTS):  # Once, rather than in every worker.
        failed = [check for check in STATIC_CHECKS if not passes(check.split())]
    failed += [] if passes(TESTS.split()) else [TESTS]
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}")


main()
