"""Checks Python, the libraries and the compiled bots."""

import platform
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, requires, version
from typing import Final

from packaging.requirements import Requirement

from hearts.server.doctor.findings import Finding, fault, ok, warning
from hearts.store.connections import check_sqlite
from hearts.store.errors import CannotOpen

_PACKAGE: Final = "hearts-online"
_INSTALL_AGAIN: Final = "Install Hearts again, in a Python environment of its own."
_BOTS_SECONDS: Final = 120
# In a process of its own, as bad compiled code can crash one. It stops short of a long compilation.
_TRY_THE_BOTS: Final = """
import os, numba

def finish(state):
    print(state, flush=True)
    os._exit(0)

if numba.config.DISABLE_JIT:
    finish("disabled")
from hearts.bots.strong import warm_up
from hearts.bots.weights import network
from hearts.kernel import jit

try:
    numba.njit(cache=True)(jit.is_interpreted)
except RuntimeError:
    finish("uncached")
network("policy")
assert numba.njit(lambda cards: jit.count(cards))(7) == 3
with jit.before_compiling(lambda: finish("cold")):
    warm_up()
finish("warm")
"""


def versions() -> Iterator[Finding]:
    faults = [fault("versions", text, _INSTALL_AGAIN) for text in _unmet_requirements()]
    try:
        check_sqlite()
    except CannotOpen as error:
        text, _, cure = str(error).partition(". ")
        faults.append(fault("versions", text, f"{cure}."))
    found = f"Hearts {version(_PACKAGE)}, on Python {platform.python_version()}"
    yield from faults or [ok("versions", found)]


def _unmet_requirements() -> Iterator[str]:
    for wanted in map(Requirement, requires(_PACKAGE) or ()):
        if wanted.marker and not wanted.marker.evaluate({"extra": "cluster"}):
            continue
        try:
            if not wanted.specifier.contains(found := version(wanted.name), prereleases=True):
                yield f"{wanted.name} is {found}, and Hearts needs {wanted.specifier}"
        except PackageNotFoundError:
            if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
                yield f"{wanted.name} is not installed"


def compiled_bots() -> Finding:
    command = [sys.executable, "-P", "-c", _TRY_THE_BOTS]
    try:
        run = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=_BOTS_SECONDS
        )
    except subprocess.TimeoutExpired:
        text = f"they did not load in {_BOTS_SECONDS} s"
        return fault("bots", text, "See what else keeps this machine busy, or fills its memory.")
    match run.stdout.split()[-1:]:
        case ["warm"]:
            return ok("bots", "they are compiled, and play")
        case ["cold"]:
            state = "their compiled code was damaged" if "damaged" in run.stderr else None
            text = state or "they are not compiled yet"
            return warning("bots", text, "The server compiles them when it next starts.")
        case ["disabled"]:
            text = "the compiler is turned off, so they are far too slow"
            return fault("bots", text, "Unset NUMBA_DISABLE_JIT.")
        case ["uncached"]:
            text = "their compiled code cannot be saved, so every process compiles it again"
            return fault("bots", text, "Set NUMBA_CACHE_DIR to a folder that this user can write.")
    cause = "".join(run.stderr.strip().splitlines()[-1:]) or f"status {run.returncode}"
    return fault("bots", f"they do not load: {cause}", _INSTALL_AGAIN)
