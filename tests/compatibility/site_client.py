"""Calls a site as any of its players, who are known by their first names."""

import re

from support.clients import Socket, eventually, first_choice, http_client

GAME_SECONDS = 280
_IDS = re.compile(r"(?<=/tables/)\w+|(?<=/players/)\w+")


class SiteClient:
    def __init__(self, url, players=None):
        self.url = url
        self.players = dict(players or {})
        self.http = http_client(url)

    def add_guest(self, who, name=None):
        self.players[who] = self.call(None, "POST", "/api/guests", name=name or who)

    def holder(self, seat):
        return next(who for who, player in self.players.items() if player["id"] == seat["id"])

    def authorization(self, who):
        return {"Authorization": f"Bearer {self.players[who]['token']}"} if who else {}

    def request(self, who, method, path, headers=None, **options):
        self.http.cookies.clear()
        headers = self.authorization(who) | (headers or {})
        return self.http.request(method, path, headers=headers, **options)

    def call(self, who, method, path, **body):
        """The JSON answer of a call that must succeed."""
        response = self.request(who, method, path, json=body or None)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response.json() if response.content else None

    def answer(self, question):
        """What is worth keeping of a response. Of a page, that is whom and what it links to."""
        response = self.request(**question)
        media = response.headers.get("content-type", "").partition(";")[0]
        kept = {"status": response.status_code, "media": media}
        if media == "application/json":
            kept["json"] = response.json()
        elif media == "text/html":
            # On any other page a name is a coincidence, as in the examples of the rules.
            is_personal = question["who"] or _IDS.search(question["path"])
            names = [each["name"] for each in self.players.values() if is_personal]
            shown = [name for name in names if re.search(rf"\b{name}\b", response.text)]
            kept["mentions"] = sorted({*_IDS.findall(response.text), *shown})
        elif response.is_redirect:
            kept["location"] = response.headers["location"]
        return kept

    def socket(self, who, table):
        return Socket(self.url, table, self.authorization(who))

    def open(self, who, path="/api/tables", **options):
        return self.call(who, "POST", path, pace="instant", **options)["id"]

    def state(self, who, table):
        return self.call(who, "GET", f"/api/tables/{table}")

    def play(self, *tables, choose=first_choice, until=lambda state: False):
        """Play these tables side by side, each to its end or to a turn that `until` accepts."""

        def is_done(table):
            public = self.state(None, table)
            for number, seat in enumerate(public["seats"]):
                if number in (public["turn"], *public["choosing"]) and _is_present(seat):
                    who = self.holder(seat)
                    state = self.state(who, table)
                    if state["legal"] and until(state):
                        return True
                    if state["legal"]:
                        self._move(who, table, choose(state))
            return public["phase"] == "over"

        def all_are_done():
            playing[:] = [table for table in playing if not is_done(table)]
            return not playing

        playing = list(tables)
        eventually(all_are_done, GAME_SECONDS)

    def _move(self, who, table, move):
        response = self.request(who, "POST", f"/api/tables/{table}/moves", json=move)
        # Once no points are left, the table plays the cards itself, and may be first.
        assert response.is_success or response.json()["code"] == "already_decided", response.text


def _is_present(seat):
    return seat["id"] and not seat["left"]
