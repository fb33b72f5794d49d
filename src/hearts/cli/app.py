"""Gathers the subcommands: each is the function named after its module."""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from hearts import cli

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def hearts() -> None:
    """Host a Hearts site, and train, run and measure bots."""


for _module in pkgutil.iter_modules(cli.__path__):
    if _module.name != "app" and not _module.name.startswith("_"):
        app.command()(getattr(import_module(f"{cli.__name__}.{_module.name}"), _module.name))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, output to a file or a pipe has a code page with no suits, nor many names.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="hearts")
