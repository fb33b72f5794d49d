"""Fills the compiler's cache on several cores: `python -m hearts.bots.compiling EMPTY_FOLDER`.

Every process makes the same warm-up calls. It compiles the functions that it is the first to reach,
and interprets the rest to get past them.
"""

import gc
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Final

from hearts.bots.strong import warm_up
from hearts.kernel.jit import before_compiling, interpreted

_MOST_PROCESSES: Final = 4
_AS_HELPER: Final = "--helper"


def compile_a_share(claims: Path) -> None:
    @cache
    def claim(name: str) -> bool:
        try:
            (claims / name).touch(exist_ok=False)
        except OSError:  # It is taken, or the server has stopped and removed the folder.
            return False
        return True

    with interpreted(unless=claim):
        warm_up()


def compile_with_helpers(claims: Path) -> None:
    """The helpers start at the first compilation, so a cache that is full costs one process."""
    helpers: list[subprocess.Popen[bytes]] = []
    command = [sys.executable, "-Pm", "hearts.bots.compiling", str(claims), _AS_HELPER]

    def start_helpers() -> None:
        while len(helpers) < min(os.cpu_count() or 1, _MOST_PROCESSES) - 1:
            helpers.append(subprocess.Popen(command))

    with before_compiling(start_helpers):
        compile_a_share(claims)
    for helper in helpers:
        helper.wait()


if __name__ == "__main__":
    gc.disable()  # It would take a tenth of this short life, to free 60 MB.
    (compile_a_share if _AS_HELPER in sys.argv else compile_with_helpers)(Path(sys.argv[1]))
