"""Uses a new site and the bots' commands as a program would, and notes what they offer.

The same functions make a release's snapshot and what the tests hold against it.
"""

import json
import re
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing

from websockets.exceptions import ConnectionClosed

from compatibility.release import HERE, hearts
from compatibility.site_client import SiteClient
from support.clients import first_choice
from support.server import Server

PHRASES = "hello good_luck well_played ouch thanks sorry one_moment good_game"
TIGHT_LIMITS = {
    "rate_limits": True,
    "move_rate": "10000/second",
    "chat_rate": "9/hour",
    "login_rate": "1/hour",
    "sockets_per_player": 2,
    "tables_per_player": 2,
    "max_tables": 3,
    "stakes": False,
}
HOUSE_RULES = "jack_of_diamonds,moon=subtract,target=30"


def of_a_new_site(folder):
    with Server(folder, **TIGHT_LIMITS) as server:
        site = SiteClient(server.url)
        for who in ("Ana", "Ben", "Cleo"):
            site.add_guest(who)
        table, events = _play_a_standard_deal(site)
        return {
            "openapi": site.call(None, "GET", "/openapi.json"),
            "events": events,
            "written": _keys_written(site, server.database, table),
            "messages": _messages(site, table),
            "limits": _limits(site),
            "cookies": _cookies(site),
            "metrics": _metrics(site),
        }


def _play_a_standard_deal(site):
    """From the waiting room to the second deal, then the lesson. Gives one event of each type."""
    table, events = site.open("Ana", bots=1), {}
    path = f"/api/tables/{table}"

    def play_until(socket, last):
        while last not in events:
            state = socket.next_of("state")
            events.update({event["type"]: event for event in state["events"]})
            if state["legal"] and last not in events:
                socket.send(type="move", **first_choice(state))

    with site.socket("Ana", table) as socket:
        socket.next_of("state")
        site.call("Ana", "PATCH", path, level="easy")
        site.call("Ana", "POST", f"{path}/swaps", seats=[2, 3])
        site.call("Ben", "POST", f"{path}/seats", seat=1)
        site.call("Ben", "DELETE", f"{path}/seats/1")
        site.call("Ben", "POST", f"{path}/seats", seat=1)
        site.call("Ana", "POST", f"{path}/start")
        site.call("Ben", "DELETE", f"{path}/seats/1")
        play_until(socket, "scored")
        site.call("Ben", "POST", f"{path}/back")
        site.call("Ben", "DELETE", f"{path}/seats/1")
        site.call("Ana", "DELETE", f"{path}/seats/0")
        play_until(socket, "closed")
    with site.socket("Cleo", site.open("Cleo", "/api/lesson")) as socket:
        play_until(socket, "ended")
    return table, events


def _keys_written(site, database, table):
    """Every key in the table's log and in its record, which older nodes must be able to read."""
    with closing(sqlite3.connect(database)) as db:
        rows = db.execute("SELECT events FROM table_log WHERE table_id = ?", [table]).fetchall()
    events = [event for (row,) in rows for event in json.loads(row)]
    keys = {key for event in events for key in _keys(event, event["type"])}
    return sorted({*keys, *_keys(site.call(None, "GET", f"/api/tables/{table}/record"), "record")})


def _keys(value, where):
    yield where
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(inner, f"{where}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, where)


def _messages(site, closed_table):
    """The answer to each kind of message, and how a socket closes."""
    table = site.open("Ana")
    sent = {phrase: {"type": "chat", "phrase": phrase} for phrase in PHRASES.split()} | {
        "typed": {"type": "chat", "text": "¿Otra?"},
        "one too many": {"type": "chat", "phrase": "hello"},
        "empty": {"type": "chat", "text": ""},
        "ping": {"type": "ping"},
        "early move": {"type": "move", "deal": 1, "trick": 1, "cards": ["2C"]},
        "unknown": {"type": "dance"},
        "long": {"type": "chat", "text": "x" * 5000},
    }
    answers = {}
    with site.socket("Ana", table) as socket:
        socket.next_of("state")
        for name, message in sent.items():
            socket.send(**message)
            answers[name] = socket.receive()
        answers["ping"]["now"] = type(answers["ping"]["now"]).__name__
    with site.socket("Ben", site.open("Ben", public=True)) as first:
        first.next_of("state")
        first.send(type="chat", text="Hi")
        answers["typed in public"] = first.receive()
        with site.socket("Ben", closed_table) as second:
            second.next_of("state")
            answers["third socket"] = _last_words(site.socket("Ben", table))
    site.players["a stranger"] = {"token": "wrong"}
    answers["wrong token"] = _last_words(site.socket("a stranger", table))
    answers["no such table"] = _last_words(site.socket(None, "nowhere"))
    return answers


def _last_words(socket):
    with socket:
        refusal = socket.receive()
        try:
            return refusal | {"then": socket.receive()}
        except ConnectionClosed as closed:
            return refusal | {"close code": closed.rcvd.code}


def _limits(site):
    """The refusals that only a setting brings about."""

    def post(who, path, **body):
        return site.answer({"who": who, "method": "POST", "path": path, "json": body})

    answers = {"a stake": post("Ana", "/api/tables", stake=10)}
    site.open("Ana")
    answers["a fourth table on the site"] = post("Cleo", "/api/tables")
    table = site.call("Ben", "GET", "/api/me/tables")["tables"][0]["id"]
    answers["a player's third table"] = post("Ana", f"/api/tables/{table}/seats")
    for attempt in ("a log-in", "a second log-in"):
        answers[attempt] = post(None, "/api/login", username="nobody", password="not known")
    return answers


def _cookies(site):
    responses = site.request(None, "POST", "/api/guests"), site.request(None, "GET", "/?lang=es")
    return {name: "is set" for response in responses for name in response.cookies}


def _metrics(site):
    text = site.request(None, "GET", "/metrics").text
    declared = re.findall(r"^# TYPE (hearts_\w+(?<!_created) \w+)$", text, re.MULTILINE)
    labelled = re.findall(r"^(hearts_\w+_count)\{(\w+)=", text, re.MULTILINE)
    return sorted({*declared, *(f"{name} by {label}" for name, label in labelled)})


def of_the_arena(folder):
    """Two matches of a Python bot against itself as a command, and the lines that it was sent."""
    shutil.copy(HERE / "bot.py", folder)
    answering = f"{shlex.quote(sys.executable)} -m hearts bot bot.py:Ducker"
    (folder / "bot.sh").write_text(f"tee -a lines.txt | {answering}\n")
    match = ("arena", "bot.py:Ducker", "cmd:sh bot.sh", "--seed", 1, "--jobs", 1, "--json")
    deals = json.loads(hearts(*match, "--deals", 4, folder=folder))
    games = json.loads(hearts(*match, "--games", 1, "--rules", HOUSE_RULES, folder=folder))
    lines = (folder / "lines.txt").read_text().splitlines()
    return {"deals": deals, "games": games, "requests": lines[::7]}


def replies(bot, requests):
    return hearts("bot", bot, given="".join(f"{line}\n" for line in requests)).splitlines()


def fields_of(line):
    """A line's fields, by place or by name, as both sides ignore further ones."""
    named = [word.rpartition("=") for word in line.split()]
    return {name or str(place): value for place, (name, _, value) in enumerate(named)}
