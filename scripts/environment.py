"""Makes the project's virtual environment, saying what it installs before it does."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"


def say(message: str) -> None:
    print(f"==> {message}", flush=True)


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def once_for(source: Path, stamp: Path, install: Callable[[], None]) -> None:
    """Install unless `source` is as it was, and where it was, at the last install."""
    digest = hashlib.sha256(source.read_bytes() + bytes(source)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        install()
        stamp.write_text(digest)


def install_hearts(*extras: str) -> None:
    if not any(BIN.glob("pip*")) or not any(path.exists() for path in BIN.glob("python*")):
        say(f"Making a Python environment in {VENV}")
        run(sys.executable, "-m", "venv", "--clear", VENV)

    def install() -> None:
        say("Installing Hearts and its libraries there with pip. The first time is slow.")
        if extras:
            # Most of the checkers' modules are never imported, and compiling them all is slow.
            pip_install("--no-compile", "--editable", f".[{','.join(extras)}]")
        else:
            pip_install("--editable", ".")

    once_for(ROOT / "pyproject.toml", VENV / "-".join([".installed", *extras]), install)


def pip_install(*arguments: str) -> None:
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)
