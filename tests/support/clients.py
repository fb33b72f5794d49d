"""A player as a program would be one: over HTTP and WebSocket, with a bearer token."""

import json
import ssl
import time

import httpx
from websockets.sync.client import connect

PATIENCE = 60
# Tests speak plain HTTP, and loading the system's certificates for each client is slow.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def http_client(url, **options):
    return httpx.Client(
        base_url=url, timeout=PATIENCE, verify=NO_CERTIFICATES, trust_env=False, **options
    )


def first_choice(state):
    """The simplest legal move in a state."""
    cards = state["legal"][: 3 if state["phase"] == "passing" else 1]
    return {"deal": state["deal"], "trick": state["trick"], "cards": cards}


def refused(response):
    """The status and code of a refusal, checking its shape."""
    body = response.json()
    assert body["type"] == "error", body
    assert body["message"]
    return response.status_code, body["code"]


def eventually(check, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class Socket:
    def __init__(self, url, table, headers=None, **options):
        address = f"{url.replace('http', 'ws')}/api/tables/{table}/socket"
        self.connection = connect(address, additional_headers=headers, proxy=None, **options)

    def __enter__(self):
        self.connection = self.connection.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, timeout=PATIENCE):
        return json.loads(self.connection.recv(timeout))

    def until(self, wanted):
        """The first message that `wanted` accepts."""
        while not wanted(message := self.receive()):
            pass
        return message

    def next_of(self, kind):
        return self.until(lambda message: message["type"] == kind)


class Player:
    def __init__(self, url, name=None, **arrival):
        self.url = url
        self.http = http_client(url)
        guest = self.call("POST", "/api/guests", name=name, **arrival)
        self.id, self.name, self.token = guest["id"], guest["name"], guest["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.http.headers.update(self.headers)
        self.http.cookies.clear()

    def call(self, method, path, **body):
        """The JSON answer of a call that must succeed."""
        response = self.http.request(method, path, json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, method, path, **body):
        return refused(self.http.request(method, path, json=body or None))

    def open(self, **options):
        """Make a table, with no pauses unless `pace` is given, and return its id."""
        return self.call("POST", "/api/tables", **{"pace": "instant", **options})["id"]

    def sit(self, table, **body):
        return self.call("POST", f"/api/tables/{table}/seats", **body)["seat"]

    def state(self, table):
        return self.call("GET", f"/api/tables/{table}")

    def move(self, table, **move):
        return self.call("POST", f"/api/tables/{table}/moves", **move)

    def socket(self, table, **options):
        return Socket(self.url, table, self.headers, **options)

    def wait_for(self, table, wanted):
        return eventually(lambda: wanted(state := self.state(table)) and state)

    def wait_for_turn(self, table):
        return self.wait_for(table, lambda state: state["legal"])


def play(table, *players, until=lambda state: state["phase"] == "over"):
    """Have each player make first choices until the first one's state is as wanted."""

    def step():
        for player in players:
            state = player.state(table)
            if player is players[0] or state["legal"]:
                # Before every move, or the state that is wanted could come and go unseen.
                watched = state if player is players[0] else players[0].state(table)
                if until(watched):
                    return watched
            if state["legal"]:
                player.move(table, **first_choice(state))
        return None

    return eventually(step, 3 * PATIENCE)
