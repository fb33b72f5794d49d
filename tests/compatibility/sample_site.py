"""Fills a site with players and tables of every kind, and notes what it answers about them."""

import time
from contextlib import contextmanager

import psutil

from compatibility.release import clock_at, hearts
from compatibility.site_client import SiteClient
from support.clients import eventually
from support.reviews import whole_review, worked_out
from support.server import Server

DAY = 24 * 3600
FOUR = ("Ana", "Ben", "Cleo", "Dan")
WAITING = ("Eve", "Finn")
"""Only they sit at waiting tables, which time closes."""
ACCOUNT = {"username": "Ana.María", "password": "correct horse ♥"}
BANNED_ACCOUNT = {"username": "hugo", "password": "battery staple"}
RANDOMNESS = "AnasOwn1"
EVERY_HOUSE_RULE = {
    "target": 30,
    "passing": "left",
    "queen_breaks_hearts": True,
    "points_on_first_trick": True,
    "moon": "subtract",
    "jack_of_diamonds": True,
    "play_off_ties": True,
}
RULES_OF_PLAY = (
    "must_lead_two_of_clubs",
    "must_follow_suit",
    "no_points_on_first_trick",
    "hearts_not_broken",
)
OWN_PATHS = (
    "/api/me /api/me/tables /api/me/games /api/me/games?section=rated&before=9 /api/me/statement "
    "/api/me/export / /profile /profile?section=bots /profile/statement /account /leaderboard "
    "/daily"
)
PUBLIC_PATHS = (
    "/ /?lang=es /play /friends /friends?public=1 /lobby /join /rules /learn /daily /profile "
    "/profile/statement /account /leaderboard /offline /manifest.webmanifest /sw.js /favicon.ico "
    "/robots.txt /sitemap.xml /healthz /livez /metrics /static/old/icons/icon-192.png"
)


def fill(folder):
    """Leaves hearts.db and backup.db in the folder. Gives the site's description and answers."""
    sample, noon = _Sample(folder), time.time() // DAY * DAY + DAY / 2
    with sample.running(noon - DAY):
        sample.add_players()
        sample.finish_private_games()
        sample.finish_games_with_strangers()
        sample.finish_set_deals()
        sample.remove_players()
    with sample.running(noon) as server:
        began = time.time()
        sample.work_out_a_review()
        # From here on, whatever is queued stays queued.
        for worker in psutil.Process(server.process.pid).children():
            worker.suspend()
        sample.begin_games()
        sample.queue_jobs()
        sample.begin_a_rated_game()
        sample.open_waiting_rooms()
        questions = [*sample.questions(), *sample.mistakes()]
        answers = [{"question": each, "answer": sample.site.answer(each)} for each in questions]
        hearts("backup", folder / "backup.db", "--database", server.database)
        sample.check_nothing_moved(answers)
    return sample.description(round(noon + time.time() - began)), answers


def _short_game(state):
    """Seat 0 takes all that it can, so that a game to 100 has few deals."""
    if state["phase"] == "passing":
        cards = state["legal"][-3:] if state["seat"] else state["legal"][:3]
    else:
        trick = state["plays"][(state["trick"] - 1) * len(state["seats"]) :]
        discards = bool(trick) and trick[0]["card"][1] != state["legal"][0][1]
        pick = max if (state["seat"] == 0) != discards else min
        cards = [pick(state["legal"], key=lambda card: "23456789TJQKA".index(card[0]))]
    return {"deal": state["deal"], "trick": state["trick"], "cards": cards}


def _is_last_deal(state):
    no_moon = sum(points > 0 for points in state["points"]) > 1
    highest = max(map(sum, zip(state["totals"], state["points"], strict=True)))
    return no_moon and highest >= state["options"]["rules"]["target"]


def _at_trick(number):
    return lambda state: state["trick"] >= number


def _get(who, path):
    return {"who": who, "method": "GET", "path": path}


class _Sample:
    def __init__(self, folder):
        self.server = Server(folder, sleep_after=1)
        self.site = SiteClient("")
        self.finished, self.unfinished, self.waiting = {}, {}, {}
        self.barred = {}
        """For each rule of play, a position at which it bars a card."""

    @contextmanager
    def running(self, moment):
        with clock_at(moment), self.server:
            self.site = SiteClient(self.server.url, self.site.players)
            yield self.server

    def post(self, who, table, action, **body):
        return self.site.call(who, "POST", f"/api/tables/{table}/{action}", **body)

    def leave(self, who, table, seat):
        self.site.call(who, "DELETE", f"/api/tables/{table}/seats/{seat}")

    def finish(self, name, table, **how):
        self.site.play(table, **{"choose": _short_game, **how})
        self.finished[name] = table

    def begin(self, name, table, until):
        self.site.play(table, choose=_short_game, until=until)
        assert self.site.state(None, table)["phase"] != "over", f"{name} ended early: run it again"
        self.unfinished[name] = table

    def add_players(self):
        site = self.site
        for who in (*FOUR, *WAITING, "Gus", "Hugo"):
            site.add_guest(who)
        site.add_guest("Zoe", "Zoë 李")
        self.recovery_code = site.call("Ana", "POST", "/api/account", **ACCOUNT)["recovery_code"]
        site.call("Hugo", "POST", "/api/account", **BANNED_ACCOUNT)

    def finish_private_games(self):
        site = self.site
        promise = site.call(None, "POST", "/api/commitments")
        table = site.open("Ana", **promise, randomness=RANDOMNESS)
        site.call("Ana", "PATCH", f"/api/tables/{table}", rules=EVERY_HOUSE_RULE, hints=True)
        for who in ("Gus", "Hugo", "Dan"):
            self.post(who, table, "seats")
            if who == "Hugo":
                self.leave("Ana", table, 2)
        self.post("Ana", table, "swaps", seats=[1, 3])
        site.call("Ana", "PUT", f"/api/tables/{table}/seats/1", level="easy")
        self.post("Zoe", table, "seats", seat=1)
        self.finish("house rules", table)

        table = site.open("Cleo", bots=3, rules={"target": 1}, clock=15)
        site.play(table, until=_at_trick(1))
        eventually(lambda: site.state("Cleo", table)["trick"] > 1)
        self.finish("out of time", table)

        table = site.open("Ana", bots=2, stake=50, clock=60)
        self.post("Ben", table, "seats")
        site.play(table, until=_at_trick(3))
        self.leave("Ben", table, 1)
        self.finish("stake", table)

        table = site.open("Dan", bots=3)
        site.play(table, until=_at_trick(2))
        self.leave("Dan", table, 0)
        self.finished["abandoned"] = table

    def finish_games_with_strangers(self):
        table = self.site.open("Ben", public=True, clock=60)
        for who in ("Cleo", "Dan", "Hugo"):
            self.post(who, table, "seats")
        self.finish("public", table, until=self._note_barred)
        self.finish("rated", self._quick_match(0), until=self._note_barred)

    def _quick_match(self, stake):
        (table,) = {self.site.call(w, "POST", "/api/quick-match", stake=stake)["id"] for w in FOUR}
        return table

    def _note_barred(self, state):
        position = {key: state[key] for key in ("deal", "seat", "trick")}
        self.barred[state["barred"]] = state["id"], position

    def finish_set_deals(self):
        site = self.site
        first = site.open("Cleo", bots=3, rules={"target": 1})
        site.play(first, until=_at_trick(3))
        self.finished["before a take-back"] = first
        self.finish("take-back", self.post("Cleo", first, "take-back")["id"])
        replays = f"/api/tables/{self.finished['rated']}/replays"
        self.finish("replay", site.open("Dan", replays, deal=2, seat=3, trick=2))
        self.finish("lesson", site.open("Zoe", "/api/lesson"))
        self.finish("daily", site.open("Ana", "/api/daily"))
        par = f"/api/tables/{self.finished['daily']}/daily"
        worked_out(lambda: site.call(None, "GET", par)["par"])
        self.finish("rematch", self.post("Cleo", self.finished["take-back"], "rematch")["id"])
        self.finish("before a rematch", self._one_deal_for(*WAITING))

    def _one_deal_for(self, host, guest):
        table = self.site.open(host, bots=2, rules={"target": 1})
        self.post(guest, table, "seats")
        return table

    def remove_players(self):
        self.site.call("Gus", "POST", "/api/me/delete")
        hearts("ban", "Hugo", "--database", self.server.database)
        self.site.players["Ana, logged out"] = self.site.call(None, "POST", "/api/login", **ACCOUNT)
        self.site.call("Ana, logged out", "POST", "/api/logout")

    def work_out_a_review(self):
        whole_review(self.site.http, self.finished["daily"], 0)
        self.review = f"/api/tables/{self.finished['daily']}/review/0"

    def begin_games(self):
        site = self.site
        table = site.open("Ana", bots=2, rules=EVERY_HOUSE_RULE | {"target": 40})
        self.post("Ben", table, "seats")
        self.begin("house rules", table, lambda state: state["deal"] == 2 and state["trick"] == 3)
        self.post("Zoe", table, "seats", seat=2)
        self.leave("Ben", table, 1)
        self.post("Ben", table, "back")
        self.begin("house rules", table, _at_trick(0))

        first = site.open("Cleo", bots=3, rules={"target": 1})
        site.play(first, until=_at_trick(3))
        self.begin("take-back", self.post("Cleo", first, "take-back")["id"], _at_trick(0))
        self.begin("lesson", site.open("Zoe", "/api/lesson"), _at_trick(2))
        self.begin("daily", site.open("Ana", "/api/daily"), _at_trick(2))
        self.begin("rematch", self.post("Cleo", self.finished["rematch"], "rematch")["id"], bool)
        for rule in RULES_OF_PLAY:
            assert rule in self.barred, f"{rule} never came up: run it again"
            table, position = self.barred[rule]
            self.begin(rule, site.open("Dan", f"/api/tables/{table}/replays", **position), bool)

        table = site.open("Ben", public=True, bots=2, clock=60)
        self.post("Cleo", table, "seats")
        self.begin("public", table, lambda state: max(state["totals"]) >= 65)

    def queue_jobs(self):
        self.queued_review = f"/api/tables/{self.finished['lesson']}/review/0"
        self.queued_par = f"/api/tables/{self.unfinished['daily']}/daily"
        assert self.site.call(None, "GET", self.queued_review)["done"] == 0
        assert self.site.call(None, "GET", self.queued_par)["par"] is None

    def begin_a_rated_game(self):
        """Stopped in its last deal, as nothing can shorten its pauses. Its clock keeps running."""
        while "rated, with a stake" not in self.unfinished:
            table = self._quick_match(10)
            self.site.play(table, choose=_short_game, until=_is_last_deal)
            is_over = self.site.state(None, table)["phase"] == "over"
            (self.finished if is_over else self.unfinished)["rated, with a stake"] = table

    def open_waiting_rooms(self):
        site, (host, guest) = self.site, WAITING
        table = self.waiting["private"] = site.open(host, rules={"target": 1})
        self.post(guest, table, "seats")
        self.leave(host, table, self.post("Ben", table, "seats")["seat"])
        self.waiting["rematch"] = self.post(host, self.finished["before a rematch"], "rematch")[
            "id"
        ]
        self.waiting["stake"] = site.open(host, public=True, stake=100)

    def questions(self):
        """The games with a clock come first, to be asked before it runs out."""
        in_play = reversed(self.unfinished.values())
        for table in (*in_play, *self.waiting.values(), *self.finished.values()):
            seats = self.site.state(None, table)["seats"]
            people = [self.site.holder(seat) for seat in seats if seat and seat["id"]]
            yield from (_get(who, f"/api/tables/{table}") for who in (None, *people))
            yield _get(None, f"/api/tables/{table}/record")
        for who in (*FOUR, *WAITING, "Zoe"):
            yield from (_get(who, path) for path in OWN_PATHS.split() if "api" in path)
            yield _get(None, f"/players/{self.site.players[who]['id']}")
        yield from (_get("Ana", path) for path in OWN_PATHS.split() if "api" not in path)
        yield from (_get(None, path) for path in PUBLIC_PATHS.split())

        rated, room = self.finished["rated"], self.waiting["private"]
        code = self.site.state(WAITING[0], room)["code"]
        for path in (f"/api/codes/{code}", f"/join/{code}", "/api/tables", f"/tables/{room}"):
            yield _get(WAITING[0], path)
        for page in ("", "/review?seat=1&deal=2&step=3", "/deals/2?seat=1"):
            yield _get(None, f"/tables/{rated}{page}")
        yield _get(None, f"/api/tables/{rated}/qr.svg")
        yield _get(None, f"/api/tables/{self.finished['daily']}/daily")
        yield _get("Zoe", f"/api/tables/{self.finished['lesson']}/lesson")
        yield _get(None, self.review)
        yield _get(None, f"{self.review}?after=1")
        token = self.site.players["Ana"]["token"]
        yield _get(None, "/api/me") | {"headers": {"Cookie": f"hearts_token={token}"}}

    def mistakes(self):
        """A call for each refusal that these tables and players can bring about."""

        def call(who, path, method="POST", **body):
            return {"who": who, "method": method, "path": f"/api/{path}", "json": body}

        def move(who, table, cards=None, **changes):
            state = self.site.state(who, table)
            barred = [card for card in state["hand"] if card not in state["legal"]]
            decision = {"deal": state["deal"], "trick": state["trick"]} | changes
            return call(who, f"tables/{table}/moves", cards=cards or barred[:1], **decision)

        host, guest = WAITING
        over, daily = self.finished["house rules"], self.unfinished["daily"]
        room, passing = self.waiting["private"], self.unfinished["rematch"]
        leading = self.unfinished["must_lead_two_of_clubs"]
        yield from (move("Dan", self.unfinished[rule]) for rule in RULES_OF_PLAY)
        yield from (
            move("Ana", daily, ["2C"]),
            move("Ana", daily, ["1X"]),
            move("Ana", daily, ["2C"], trick=9),
            move("Ana", daily, ["2C", "3C"], trick=1),
            move("Dan", leading, ["2C", "3C"]),
            move("Cleo", passing, ["2C"]),
            move("Ben", daily, ["2C"]),
            call("Ben", f"tables/{daily}/seats"),
            call("Ben", f"tables/{over}/seats"),
            call("Ben", f"tables/{room}/seats"),
            call("Ana", f"tables/{daily}/take-back"),
            call("Ana", f"tables/{daily}/rematch"),
            call("Cleo", f"tables/{passing}/start"),
            call(guest, f"tables/{room}/start"),
            call(host, f"tables/{room}/seats/1", "PUT", level="easy"),
            call(guest, f"tables/{self.waiting['stake']}/seats", commitment="0" * 64),
            call("Ana", "tables", ticket="wrong"),
            call("Ana", "tables", stake=500),
            call("Ana", "tables", stake=7),
            call("Ana", "tables", stake=10, rules={"target": 50}),
            call("Ana", "tables", rules={"target": 0}),
            call("Ana", "tables", colour="red"),
            call("Ana", "tables", randomness="x" * 5000),
            call("Ana", "tables") | {"headers": {"Origin": "https://elsewhere.example"}},
            call("Ana", "tables") | {"json": None, "content": "{"},
            call("Ana", "tables", "PUT"),
            call("Ana", "me", "PATCH", name=""),
            call("Ana", "me/top-up"),
            call("Ben", "me/delete"),
            call("Ben", "logout"),
            call("Ben", "account", **ACCOUNT),
            call("Ben", "account", username="b", password="long enough"),
            call("Ben", "account", username="ben", password="short"),
            call("Ana", "account", username="another", password="long enough"),
            call("Ana", "account/recovery-code", password="not the one"),
            call("Ben", "login", **ACCOUNT),
            call(None, "login", **ACCOUNT | {"password": "not the one"}),
            call(None, "login", **BANNED_ACCOUNT),
            call(None, "recover", **ACCOUNT, recovery_code="wrong"),
            _get("Ana", f"/api/tables/{daily}/hint"),
            _get("Gus", "/api/me"),
            _get("Hugo", "/api/me"),
            _get("Ana, logged out", "/api/me"),
            _get(None, f"/players/{self.site.players['Hugo']['id']}"),
            _get(None, "/api/tables/nowhere"),
            _get(None, "/api/codes/nowhere"),
            _get(None, "/api/nowhere"),
        )

    def check_nothing_moved(self, answers):
        for each in answers:
            was = each["answer"].get("json", {})
            if was.get("type") == "state":
                assert self.site.state(None, was["id"])["seq"] == was["seq"], "run it again"

    def description(self, moment):
        return {
            "moment": moment,
            "players": self.site.players,
            "account": ACCOUNT,
            "recovery_code": self.recovery_code,
            "finished": self.finished,
            "unfinished": self.unfinished,
            "waiting": self.waiting,
            "waiting_players": WAITING,
            "review": self.review,
            "queued_review": self.queued_review,
            "queued_par": self.queued_par,
            "randomness": RANDOMNESS,
        }
