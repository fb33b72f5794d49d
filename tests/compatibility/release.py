"""A release's files, and running whichever `hearts` is first on PYTHONPATH."""

import json
import lzma
import os
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

HERE = Path(__file__).parent
RELEASES = HERE / "releases"


def releases_with(name):
    found = sorted(path.parent for path in RELEASES.glob(f"*/{name}"))
    assert found, f"no release has {name}"
    return found


def read(path):
    data = path.read_bytes()
    return json.loads(lzma.decompress(data) if path.suffix == ".xz" else data)


def unpack(path, folder):
    unpacked = folder / path.stem
    unpacked.write_bytes(lzma.decompress(path.read_bytes()))
    return unpacked


def python(*arguments, given="", folder=None):
    """The output of a run that must succeed."""
    command = [sys.executable, *map(str, arguments)]
    run = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", cwd=folder)
    assert run.returncode == 0, f"{arguments}\n{run.stdout}{run.stderr}"
    return run.stdout


def hearts(*arguments, **options):
    return python("-m", "hearts", *arguments, **options)


def clock_at(moment):
    """A context whose new Python processes, and their children, take the time to be `moment`."""
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(HERE / "clock")]))
    return mock.patch.dict(os.environ, PYTHONPATH=path, CLOCK_OFFSET=str(moment - time.time()))
