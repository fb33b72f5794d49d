"""A feature is its folder and its line in the list: without both, the rest of the site works."""

import asyncio
import re
import shutil
from contextlib import closing
from pathlib import Path

import hearts
from hearts.accounts.players import add_token, token_hash
from hearts.server import features
from hearts.store.database import Database
from hearts.web import folders
from support.clients import Player, http_client, play
from support.server import Server
from support.stored import add_people, simulated, store


def test_the_list_names_every_folder():
    assert sorted(features.NAMES) == sorted(folders.FEATURES)


def test_a_site_without_the_daily_deal_works_and_opens_old_daily_tables(tmp_path, monkeypatch):
    package = shutil.copytree(Path(hearts.__file__).parent, tmp_path / "source" / "hearts")
    shutil.rmtree(package / "features" / "daily", ignore_errors=True)
    listed = package / "server" / "features.py"
    listed.write_text(listed.read_text().replace('    "daily",\n', ""))
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    with closing(Database(str(tmp_path / "hearts.db"))) as database:
        asyncio.run(database.write(add_people))
        asyncio.run(database.write(add_token, "ana", token_hash("ana's"), 1000))
        game = simulated(bots=3, origin="daily").finish()
        old = store(database, game)

    with Server(tmp_path) as server, http_client(server.url) as http:
        http.headers["Authorization"] = "Bearer ana's"
        assert [http.get("/daily").status_code, http.post("/api/daily").status_code] == [404, 404]
        state = http.get(f"/api/tables/{old}").json()
        assert (state["phase"], state["options"]["origin"]) == ("over", "daily")
        assert state["totals"] == list(game.table.game.totals)
        assert len(http.get(f"/api/tables/{old}/record").json()["deals"]) == 1

        listed = re.findall(r"<loc>(.+?)</loc>", http.get("/sitemap.xml").text)
        for path in [*listed, "/profile", f"/tables/{old}", f"/tables/{old}/review"]:
            page = http.get(path)
            assert (page.status_code, '"/daily' in page.text) == (200, False), path
        assert old in http.get("/profile").text
        ben = Player(server.url)
        assert play(ben.open(bots=3, rules={"target": 1}), ben)["phase"] == "over"
