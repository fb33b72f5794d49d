"""What one address, or a few guests, cannot do to everybody else."""

import pytest

from hearts.live.address_tables import FREELY
from support.clients import Player, http_client, play, refused

pytestmark = pytest.mark.settings(rate_limits=True, trusted_proxies="127.0.0.1")


@pytest.fixture
def server(controlled_server):
    return controlled_server


def guests(server, count, address):
    people = [Player(server.url) for _ in range(count)]
    for person in people:
        person.http.headers["X-Forwarded-For"] = address
    return people


def lobby(player):
    return [table["id"] for table in player.call("GET", "/api/tables")["tables"]]


def open_public(clock, people):
    return [(person.open(public=True), clock.advance(0.001))[0] for person in people]


def test_two_guests_with_many_tables_do_not_hide_the_lobby(server, clock):
    (ana,), (ben,) = guests(server, 1, "192.0.2.1"), guests(server, 1, "192.0.2.2")
    pair = guests(server, 2, "192.0.2.3")
    first, *theirs = open_public(clock, [ana, *pair * 9])
    assert lobby(ana) == [first, *theirs]
    *theirs, last = open_public(clock, [*pair * 16, ben])
    pair[0].sit(first)
    assert lobby(ana) == [first, *theirs[-6:], last]


def test_nor_do_many_guests_at_one_address(server, clock):
    *theirs, last = open_public(
        clock, [*guests(server, 20, "192.0.2.4") * 3, *guests(server, 1, "192.0.2.5")]
    )
    assert lobby(Player(server.url)) == [*theirs[-15:], last]


def test_a_few_guests_cannot_fill_the_site_and_their_neighbours_still_play(server):
    *few, neighbour = guests(server, 5, "192.0.2.6")
    tables = [person.open() for person in few * (FREELY // len(few))]
    for path in ("/api/tables", "/api/lesson", "/api/daily", "/api/quick-match"):
        assert few[0].refusal("POST", path) == (429, "address_full")
    for number in (0, 4):
        few[0].call("DELETE", f"/api/tables/{tables[number]}/seats/0")
    few[0].open()
    game = neighbour.open(bots=3, level="easy", hints=True)
    play(game, neighbour, until=lambda state: state["trick"] == 2 and state["legal"])
    assert neighbour.call("POST", f"/api/tables/{game}/take-back")["id"] != game


def test_a_qr_code_is_not_made_for_an_endless_host_name(server):
    path = f"/api/tables/{Player(server.url).open()}/qr.svg"
    with http_client(server.url) as http:
        assert refused(http.get(path, headers={"Host": "a" * 3000})) == (422, "bad_request")
