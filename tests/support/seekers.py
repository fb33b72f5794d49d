"""Quick match as the page asks for it, with a share in the shuffle."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from support.clients import refused


def offer(terms):
    return {**terms, "randomness": secrets.token_hex(16)}


def ask(player, **body):
    """The first call, which takes a seat or has one held. Gives the offer that seats them."""
    made = offer(player.call("POST", "/api/commitments") | body)
    response = player.http.post("/api/quick-match", json=made)
    if response.status_code == 200:
        return made
    assert refused(response) == (409, "stale_commitment")
    return offer(made | {"commitment": response.json()["commitment"]})


def seat_a_crowd(people, second_calls=None):
    """All ask before any calls again, which is the worst order. Gives each one's offer and seat."""

    def sit(player, made):
        return made, player.call("POST", "/api/quick-match", **made)

    with ThreadPoolExecutor(len(people)) as pool:
        offers = list(pool.map(ask, people))
        return list(pool.map(sit, second_calls or people, offers))


def block(player, other):
    assert player.http.put(f"/api/me/blocks/{other.id}").status_code == 204


def seek(player, accept=False):
    return player.call("PUT", "/api/seeking", accept=accept)["status"]
