"""Installs Hearts as its users do, outside the checkout, and plays a game on each installation.

    python scripts/try_install.py python3.11 python3.14 [--pin "numba<0.63"]

Name the oldest and the newest Python in pyproject.toml. Each installs the last commit twice: from a
built wheel, and from a git URL. It downloads every library, so it is no part of scripts/test.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
GAME_SECONDS = 1800
# Nothing of the checkout, nor of the caller's own site.
ENV = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("HEARTS_", "NUMBA_", "PYTHON"))
}


def run(*command: str | Path, folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, env=ENV, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def play_a_game(url: str) -> dict:
    headers, opener = {}, build_opener(ProxyHandler({}))

    def call(path: str, **body: object) -> bytes:
        request = Request(url + path, json.dumps(body).encode() if body else None, headers)
        with opener.open(request, timeout=60) as response:
            return response.read()

    assert b"Jugar ahora" in call("/?lang=es")
    headers["Authorization"] = f"Bearer {json.loads(call('/api/guests', name='Ana'))['token']}"
    table = json.loads(call("/api/tables", bots=3, level="strong", pace="instant"))["id"]
    deadline = time.monotonic() + GAME_SECONDS
    while (state := json.loads(call(f"/api/tables/{table}")))["phase"] != "over":
        assert time.monotonic() < deadline, "the game did not end"
        if cards := state["legal"][: 3 if state["phase"] == "passing" else 1]:
            call(
                f"/api/tables/{table}/moves", deal=state["deal"], trick=state["trick"], cards=cards
            )
        time.sleep(0.1)
    return state


def try_one(python: str, source: str | Path, pins: list[str], folder: Path) -> str:
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(python, "-m", "venv", "env", folder=folder)
    run(programs / "pip", "install", "--no-compile", source, *pins, folder=folder)
    # Now, or the game would be over before any compiled code had run.
    warm_up = "import numba, hearts.bots.strong as bot; bot.warm_up(); print(numba.__version__)"
    numba = run(programs / "python", "-c", warm_up, folder=folder)
    hearts, database = programs / "hearts", ["--database", "hearts.db"]
    log = folder / "log"
    with log.open("w") as output:
        command = [hearts, "serve", "--port", "0", *database]
        server = subprocess.Popen(command, cwd=folder, env=ENV, stdout=output, stderr=output)
    try:
        while not (started := re.search(r"running at (\S+)\n", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        state = play_a_game(started[1])
        doctor = run(hearts, "doctor", *database, folder=folder)
    finally:
        server.terminate()
        server.wait()
    assert not re.search("Traceback|ERROR", log.read_text()), log.read_text()
    assert "they are compiled" in doctor, doctor
    version = run(programs / "python", "--version", folder=folder)
    return f"{version}, Numba {numba}: a game of {state['deal']} deals. {doctor.splitlines()[-1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pythons", nargs="+")
    parser.add_argument("--pin", action="append", default=[], help="a further requirement")
    parser.add_argument("--only", choices=["wheel", "git"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        git = f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', folder=ROOT)}"
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", git, folder=work)
        sources = {"wheel": next(work.glob("*.whl")), "git": git}
        for python in given.pythons:
            for kind in [given.only] if given.only else sources:
                with tempfile.TemporaryDirectory(dir=work) as folder:
                    outcome = try_one(python, sources[kind], given.pin, Path(folder))
                print(f"From {kind}: {outcome}", flush=True)


if __name__ == "__main__":
    main()
