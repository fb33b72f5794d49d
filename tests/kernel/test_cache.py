import importlib
import sys

import pytest

from hearts.kernel.jit import before_compiling

CALLER = """
from hearts.kernel.jit import compiled
from sample.middle import worth

@compiled
def total(cards):
    return cards * worth()
"""
MIDDLE = """
from hearts.kernel.jit import inner
from sample.constants import WORTH

@inner
def worth():
    return WORTH
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "sample"
    folder.mkdir()
    for name, text in {"caller": CALLER, "middle": MIDDLE, "constants": "WORTH = 1"}.items():
        (folder / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return folder


def start():
    """Import the package anew. Gives the answer, and whether it had to be compiled."""
    cache = sys.modules["hearts.kernel.cache"]
    cache._sources_checksum.cache_clear()
    compilations = []
    try:
        with before_compiling(lambda: compilations.append(True)):
            return importlib.import_module("sample.caller").total(2), bool(compilations)
    finally:
        for name in [name for name in sys.modules if name.split(".")[0] == "sample"]:
            del sys.modules[name]


def test_code_is_compiled_again_when_a_module_that_it_uses_changes(package):
    assert [start(), start()] == [(2, True), (2, False)]
    (package / "constants.py").write_text("WORTH = 13")
    assert [start(), start()] == [(26, True), (26, False)]


def test_a_damaged_file_is_compiled_again_and_the_log_says_so(package, caplog):
    start()
    for pattern, damage in [
        ("*.nbi", lambda data: data[: len(data) // 2]),
        ("*.nbc", lambda data: data[:500] + bytes(500) + data[1000:]),
    ]:
        caplog.clear()
        (file,) = package.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert [start(), start()] == [(2, True), (2, False)]
        assert caplog.text.count("caller.total is damaged") == 1
