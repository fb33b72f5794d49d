"""Gathers the subcommands: each is the function named after its module."""

import pkgutil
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
    app(prog_name="hearts")
