"""No route or page shows a card of a shared deal while someone may still have to play it."""

import re
from itertools import product

import pytest
from fastapi.routing import iter_route_contexts

from hearts.engine.rules import Rules
from hearts.engine.view import View, position_line
from hearts.server import features
from hearts.server.app import routers
from support.clients import Player, Socket, http_client
from support.stored import sql
from support.tournaments import Event

CARD = re.compile(r"(?<![\w.%-])(?:10|[2-9TJQKA])(?:[CDHS](?![\w.%-])|[♣♦♥♠])")
STATE = re.compile(r"type.: ?.state")
ON_A_REFUSAL = {"QS"}  # Its page's picture.
BODIES = ({}, {"deal": 1, "seat": 0})
# These pick among cards of their own each time.
PUZZLES = ("/puzzles", "/api/puzzles/next")


@pytest.fixture(scope="module")
def every_route(server):
    """Each as a method and a path, pages included."""
    routes = iter_route_contexts(
        [route for each in routers(features.load()) for route in each.routes]
    )
    found = {(method, each.path_format) for each in routes for method in each.methods or ()}
    published = http_client(server.url).get("/openapi.json").json()["paths"]
    assert {(method.upper(), path) for path in published for method in published[path]} <= found
    return sorted(found)


@pytest.fixture(scope="module")
def before(server, every_route):
    """What each address answers before there is a deal. Some pages have cards of their own."""
    readers = None, Player(server.url)
    one, other = (walk(server, every_route, each, ["1"], "1", asking=False) for each in readers)
    return {address: text + other[address] for address, text in one.items()}


def filled(path, ids, player):
    names = re.findall(r"{(\w+)}", path)
    choices = [ids if name == "id" else [player if name == "player" else 1] for name in names]
    return [path.format(**dict(zip(names, values, strict=True))) for values in product(*choices)]


def walk(server, every_route, reader, ids, player, asking=True):
    """What each address answers. All that reads is tried, and all that can be asked of a table."""
    http = reader.http if reader else http_client(server.url)
    answers = {}
    for method, template in every_route:
        for path in filled(template, ids, player):
            if method == "GET" and not path.endswith((".svg", ".png", ".ico")):
                answers[path] = http.get(path).text
            elif asking and template.startswith("/api/tables/{id}") and method != "DELETE":
                tried = [http.request(method, path, json=body) for body in BODIES]
                opened = re.findall(r'"/tables/(\w+)"', "".join(it.text for it in tried))
                followed = [http.get(f"/api/tables/{each}") for each in opened]
                if not path.endswith("/rematch"):  # That one has a fresh shuffle.
                    answers[f"{method} {path}"] = "".join(it.text for it in tried + followed)
    for table in ids:
        with Socket(server.url, table, reader.headers if reader else None) as socket:
            answers[f"socket /api/tables/{table}"] = str(socket.receive())
    return answers


def leaks(answers, before, hands, own_table=None):
    """The addresses with cards that they did not have before the deal.

    Whoever sits at a table goes on getting its state, which has only what they saw there.
    """
    on_any_page = set(CARD.findall(before["/tables/1"])) | ON_A_REFUSAL
    found = set()
    for address, text in answers.items():
        cards = set(CARD.findall(text))
        if address in PUZZLES:
            cards = any(set(hand) <= cards for hand in hands) and cards
        elif f"/api/tables/{own_table}" in address and STATE.search(text):
            continue
        if cards and cards - on_any_page - set(CARD.findall(before.get(address, ""))):
            found.add(address)
    return found


@pytest.mark.parametrize("format", ["live", "own_pace"])
def test_no_route_shows_a_deal_that_someone_has_yet_to_finish(
    server, new_player, clock, every_route, before, format
):
    organiser, entrants = new_player(), [new_player() for _ in range(5 if format == "live" else 2)]
    for row in (  # The spectator is an operator, so that their pages are walked too.
        "accounts VALUES (:id, :id, :id, 'hash', 'hash', 0)",
        "operators VALUES (:id, 0)",
    ):
        sql(str(server.database), f"INSERT INTO {row}", id=organiser.id)
    event = Event(organiser, entrants, format=format, rounds=1, deals=1, duplicate=True)
    event.order("start")
    tables = {each: event.table_of(each) for each in entrants}
    quick, slow = entrants[0], next(p for p in entrants if tables[p] != tables[entrants[0]])
    hands = [each.state(tables[each])["hand"] for each in entrants]
    event.play_round(*(each for each in entrants if tables[each] == tables[quick]))
    clock.advance(0)
    ids = [event.id, tables[quick], tables[slow]]
    ((secret,),) = sql(
        str(server.database), f"SELECT secret FROM tournaments WHERE id = '{event.id}'"
    )
    ((row,),) = sql(
        str(server.database),
        f"SELECT events FROM table_log WHERE table_id = '{tables[quick]}' AND seq = 1",
    )
    secrets = secret, re.search(r'"secret":"(\w+)', row)[1]

    # At your own pace, whoever has finished has nothing left to play, and may compare.
    for reader in (slow, organiser, None, *([quick] if format == "live" else [])):
        answers = walk(server, every_route, reader, ids, quick.id)
        assert leaks(answers, before, hands, tables.get(reader)) == set()
        assert not any(each in text for text in answers.values() for each in secrets)
        assert '"points"' not in answers[f"{event.path}/entries/{quick.id}"]
    assert slow.state(tables[slow])["plays"] == []
    state = slow.state(tables[slow])
    rules = Rules.from_dict(state["options"]["rules"])
    position = position_line(View.of(state["seat"], "left", state["hand"], rules=rules))
    assert slow.refusal("POST", "/api/analysis", position=position)[1] == "hand_in_play"
    replay = f"/api/tables/{tables[quick]}/replays"
    assert quick.refusal("POST", replay, deal=1, seat=0) == (403, "cards_hidden")

    event.play_round(*(each for each in entrants if tables[each] != tables[quick]))
    event.order("finish")
    showing = [
        (method, path) for method, path in every_route if "/review/" not in path and "{id}" in path
    ]
    found = leaks(walk(server, showing, organiser, ids[:2], quick.id), before, hands)
    table = f"/tables/{tables[quick]}"
    opened = {f"/api{table}/record", f"{table}/review", f"POST {replay}", f"socket /api{table}"}
    assert found >= {*opened, f"{event.path}/rounds/1/deals/1"}, "the walk sees cards once it may"
