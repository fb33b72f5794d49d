"""Accounts, operators, and every route of the site."""

import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import count

from fastapi.routing import iter_route_contexts
from typer.testing import CliRunner

from hearts.cli.app import app
from hearts.server import features
from hearts.server.app import routers
from support.clients import Player

PASSWORD = "correct horse"

_numbers = count(1)


def command(server, *words):
    """What a command prints, beside a running server. It must succeed."""
    arguments = [*words, "--database", str(server.settings["database"])]
    with ThreadPoolExecutor(1) as thread:  # A browser's event loop may be running in this one.
        result = thread.submit(CliRunner().invoke, app, arguments).result()
    assert result.exit_code == 0, result.output
    return result.stdout


def with_account(player):
    player.username = f"user{next(_numbers)}"
    player.call("POST", "/api/account", username=player.username, password=PASSWORD)
    return player


def new_operator(server, name="Olga", **arrival):
    operator = with_account(Player(server.url, name, **arrival))
    command(server, "admin", operator.username)
    return operator


def later(server, seconds):
    """With the server stopped, as a running one would go through every second."""
    server.kill()
    server.clock.advance(seconds)
    server.start()


def do(player, method, path, /, **body):
    """A call that must succeed, and answers nothing."""
    response = player.http.request(method, path, json=body or None)
    assert response.status_code == 204, response.text


def words_on(page):
    """The text of a page that must open."""
    assert page.status_code == 200, page.text
    main = page.text.partition("<main")[2].partition("</main>")[0].partition(">")[2]
    return " ".join(unescape(re.sub("<[^>]+>", " ", main)).split())


def every_route():
    """Each as its method, or WS for a socket, and its path."""
    routes = [route for router in routers(features.load()) for route in router.routes]
    return sorted(
        (method, route.path)
        for route in iter_route_contexts(routes)
        for method in set(route.methods or ["WS"]) - {"HEAD"}
    )
