"""Saves what a release stores and offers, for tests/compatibility to hold every later one to.

    git worktree add ../release COMMIT
    .venv/bin/python scripts/snapshot_release.py ../release COMMIT

Run it at each release, and commit the new folder. Never change the folder of an earlier one.
Everything in it is written by the checkout's code. It takes a few minutes, as quick matches have
pauses. First add what is new in the release to `sample_site.py`, `surface.py` and `declared.py`.
"""

import argparse
import json
import lzma
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from compatibility import sample_site, surface
from compatibility.release import HERE, RELEASES, hearts, python, read

# The shipped networks, made to compress well: three values in each of the policy's layers, and
# zeros in the other networks.
SMALL_WEIGHTS = """
import pathlib, sys, numpy as np
from hearts.bots import weights
def coarse(layer):
    size = np.abs(layer).mean()
    return np.where(np.abs(layer) > 0.7 * size, 1.4 * size * np.sign(layer), 0).astype(np.float32)
weights.save(pathlib.Path(sys.argv[1]), {
    part: [coarse(layer) if part == "policy" else np.zeros_like(layer) for layer in layers]
    for part, layers in weights.load(weights.SHIPPED).items()
})
"""


def write(path, value):
    data = f"{json.dumps(value, indent=1, ensure_ascii=False)}\n".encode()
    path.write_bytes(lzma.compress(data) if path.suffix == ".xz" else data)


def pack(path, folder):
    (folder / f"{path.name}.xz").write_bytes(lzma.compress(path.read_bytes()))


def save_surface(checkout, work, out):
    offered = surface.of_a_new_site(work / "new site")
    write(out / "openapi.json.xz", offered.pop("openapi"))
    write(out / "surface.json", offered)
    write(out / "declared.json.xz", json.loads(python(HERE / "declared.py")))
    manual = "".join(page.read_text("utf-8") for page in sorted(checkout.glob("docs/**/*.md")))
    (out / "examples.txt").write_text("".join(re.findall(r"```pycon\n(.*?)```", manual, re.S)))
    python("-m", "doctest", out / "examples.txt")
    arena = surface.of_the_arena(work)
    replies = surface.replies(f"{HERE / 'bot.py'}:Ducker", arena["requests"])
    write(out / "arena.json", arena | {"replies": replies})
    return arena["requests"]


def save_site(work, out):
    site, answers = sample_site.fill(work / "site")
    pack(work / "site" / "hearts.db", out)
    pack(work / "site" / "backup.db", out)
    write(out / "site.json", site)
    write(out / "answers.json.xz", answers)
    path = f"/api/tables/{site['finished']['house rules']}/record"
    (record,) = (each["answer"]["json"] for each in answers if each["question"]["path"] == path)
    (out / "record.json").write_text(json.dumps(record))
    write(out / "review.json.xz", json.loads(hearts("review", out / "record.json", "--json")))


def save_weights(requests, work, out):
    python("-c", SMALL_WEIGHTS, work / "weights.npz")
    pack(work / "weights.npz", out)
    requests = requests[::2]
    replies = surface.replies(f"strong:weights={work / 'weights.npz'}", requests)
    write(out / "weights.json", dict(zip(requests, replies, strict=True)))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkout", type=Path, help="the release's source")
    parser.add_argument("name", help="its commit or tag")
    parser.add_argument(
        "--only-weights", action="store_true", help="for a commit that shipped them"
    )
    options = parser.parse_args()
    checkout, target = options.checkout.resolve(), RELEASES / options.name
    if target.exists():
        parser.error(f"{target} exists already")
    os.environ["PYTHONPATH"] = str(checkout / "src")
    if not python("-c", "import hearts; print(hearts.__file__)").startswith(str(checkout)):
        parser.error(f"{checkout} has no src/hearts")

    with tempfile.TemporaryDirectory() as temporary:
        work, out = Path(temporary), Path(temporary, "out")
        out.mkdir()
        if options.only_weights:
            requests = read(min(RELEASES.glob("*/arena.json")))["requests"]
        else:
            requests = save_surface(checkout, work, out)
            save_site(work, out)
        save_weights(requests, work, out)
        shutil.copytree(out, target)
    print(f"Saved in {target}")


if __name__ == "__main__":
    main()
