"""The manual's own commands and files, for tests to follow."""

import re
from pathlib import Path

from typer.testing import CliRunner

from hearts.cli.app import app

DOCS = Path(__file__).parents[2] / "docs"


def block(page, heading, language):
    """The first block of code in this language after a heading."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(rf"# {heading}\n.*?```{language}\n(.*?)```", text, re.S)[1]


def command(*arguments, **env):
    """`hearts`, in the test's own process. Keyword arguments are settings."""
    env = {f"HEARTS_{name.upper()}": str(value) for name, value in env.items()}
    return CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)
