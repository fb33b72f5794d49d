"""What `scripts/test` does."""

import os
import subprocess
import sys

from environment import BIN, ROOT, install_hearts, say
from programs import install_programs

CHECKS = (
    "ruff check .",
    "ruff format --check .",
    "mypy",
    "lint-imports",
    "tsc",
    "biome ci --error-on-warnings",
    # Many tests wait on a server or a clock, so two cores keep three workers busy.
    "pytest --numprocesses 3 --dist loadfile",
)


def main() -> None:
    # The tests start hundreds of Python processes, and each would compile every library again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install_hearts("cluster", "test")
    own = [str(BIN), str(ROOT / "node_modules" / ".bin")]
    os.environ["PATH"] = os.pathsep.join([*own, os.environ["PATH"]])
    install_programs()
    commands = [["pytest", *sys.argv[1:]]] if sys.argv[1:] else [line.split() for line in CHECKS]
    failed = []
    for command in commands:
        say(" ".join(command))
        if subprocess.run(command, cwd=ROOT).returncode:
            failed.append(" ".join(command))
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}")


main()
