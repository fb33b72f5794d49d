"""Keeps stale or damaged compiled code from being loaded.

Numba notices edits to a function's own file only, and trusts what it reads: a damaged file raises
an error or crashes the process. So a checksum is kept beside each function's files, of them and of
every module that its own imports, and files that do not match it are deleted.
"""

import ast
import hashlib
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)


class CachedFiles:
    """What Numba has cached of one function, in `folder`."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        source = Path(function.__code__.co_filename)
        self._folder, self._name = folder, f"{source.stem}.{function.__qualname__}"
        self._checksum = folder / f"{self._name}.sum"
        # Read now: an upgrade may replace the sources under a process that goes on running.
        self._sources = _sources_checksum(source, function.__module__)

    def delete_unless_sound(self) -> None:
        recorded = b""
        with suppress(OSError):
            recorded = self._checksum.read_bytes()
            if recorded == self._sources + _checksum(self._files()):
                return
        if recorded.startswith(self._sources) and self._files():
            log.warning("The compiled code of %s is damaged, so it is compiled again", self._name)
        for file in self._files():
            file.unlink(missing_ok=True)

    def record(self) -> None:
        with suppress(OSError):  # The next process compiles again, and no worse.
            self._checksum.write_bytes(self._sources + _checksum(self._files()))

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob(f"{self._name}-*.nb[ic]"))


def _checksum(files: Iterable[Path]) -> bytes:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


@cache
def _sources_checksum(source: Path, module: str) -> bytes:
    root = source.parents[module.count(".")]
    files = [source]
    for file in files:
        files += [other for other in _imported_by(file, root) if other not in files]
    return _checksum(files)


@cache
def _imported_by(file: Path, root: Path) -> list[Path]:
    """The files under `root` of the modules that `file` imports from its own package."""
    modules = []
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}", *(f"{node.module}.{name.name}" for name in node.names)]
        elif isinstance(node, ast.Import):
            modules += [name.name for name in node.names]
    package = file.relative_to(root).parts[0]
    paths = (root / f"{name.replace('.', '/')}.py" for name in modules if name.startswith(package))
    return [path for path in paths if path.is_file()]
