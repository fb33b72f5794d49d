"""A Ctrl+C that reaches each worker process before any of its own code has run."""

_SITE = """
import os, pathlib, signal, sys
if "--multiprocessing-fork" in sys.orig_argv:
    pathlib.Path(__file__).with_name(f"{os.getpid()}.interrupted").touch()
    os.kill(os.getpid(), signal.SIGINT)
"""


def interrupt_new_workers(folder, monkeypatch):
    """Returns a function that counts the workers interrupted so far."""
    (folder / "sitecustomize.py").write_text(_SITE)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return lambda: len(list(folder.glob("*.interrupted")))
