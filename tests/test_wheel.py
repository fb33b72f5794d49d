"""The built wheel holds the whole site, and serves it from any folder."""

import subprocess
import sys
from pathlib import Path

from support.clients import Player, play
from support.server import Server

ROOT = Path(__file__).parents[1]


def files_in(package):
    files = (path for path in package.rglob("*") if path.is_file())
    return {path.relative_to(package) for path in files if "__pycache__" not in path.parts}


def test_the_wheel_serves_a_game_from_another_folder(tmp_path, monkeypatch):
    def python(*arguments):
        return subprocess.check_output([sys.executable, *arguments], text=True)

    installed = tmp_path / "installed"
    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    python("-m", "pip", "install", "--no-index", "--no-deps", "--target", installed, wheel)
    assert files_in(installed / "hearts") == files_in(ROOT / "src" / "hearts")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(installed))
    assert python("-c", "import hearts; print(hearts.__file__)").startswith(str(installed))
    with Server(tmp_path) as server:
        player = Player(server.url)
        assert "Jugar ahora" in player.http.get("/?lang=es").text
        assert play(player.open(bots=3, rules={"target": 1}), player)["phase"] == "over"
