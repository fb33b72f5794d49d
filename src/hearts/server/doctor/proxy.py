"""Calls the site at its public address, as a browser would, and asks what arrived."""

import json
import ssl
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from http.cookies import SimpleCookie
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from hearts.server.doctor.findings import Finding, fault, ok, warning
from hearts.server.settings import Settings
from hearts.web.proxy_check import HEADER, PATH, Seen, proof_for
from hearts.web.rendering import PLAYER_COOKIE

_SECONDS: Final = 10
_MOST_BYTES: Final = 2**16
_CLAIMED: Final = "192.0.2.1"
"""An address that nobody has (RFC 5737), which the doctor says that it is calling from."""


class _Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes


def check(settings: Settings, site_key: str | None) -> Iterator[Finding]:
    url = settings.public_url or ""
    if site_key is None:
        cure = "Once the server has started on its database, run this again."
        yield warning("proxy", f"{url} was not tried", cure)
        return
    proof = {HEADER: proof_for(site_key)}
    try:
        answer = _get(url + PATH, {**proof, "x-forwarded-for": _CLAIMED})
        if (seen := _seen_in(answer)) is None:
            yield _not_the_site(url, answer)
            return
        yield from _address(settings, seen)
        yield from _forwarded(settings, seen)
        yield _cookie(url, answer, proof)
        yield _websocket(settings, proof)
        if b"hearts_tables" in _get(f"{url}/metrics", {}).body:
            yield _open_metrics(url)
    except ssl.SSLCertVerificationError as error:
        cure = "The proxy's log says why it has no valid one. For your own CA, set SSL_CERT_FILE."
        yield fault("proxy", f"the certificate of {url} is refused: {error.verify_message}", cure)
    except (OSError, HTTPException, ValueError) as error:
        cure = "Start the server and the proxy or tunnel; check the name's DNS, and the firewall."
        yield fault("proxy", f"{url} cannot be reached: {error}", cure)


def _get(address: str, headers: dict[str, str]) -> _Answer:
    """It follows no redirect, so the proof goes nowhere else."""
    url = urlsplit(address)
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    with closing(kind(url.netloc, timeout=_SECONDS)) as connection:
        connection.request("GET", url.path, headers={"user-agent": "hearts doctor", **headers})
        response = connection.getresponse()
        return _Answer(response.status, response.headers, response.read(_MOST_BYTES))


def _seen_in(answer: _Answer) -> Seen | None:
    try:
        seen: Seen = json.loads(answer.body)
    except ValueError:
        return None
    return seen if isinstance(seen, dict) and Seen.__required_keys__ <= seen.keys() else None


def _not_the_site(url: str, answer: _Answer) -> Finding:
    if answer.status >= 500:
        cure = "Start the server, and see that the proxy names its port."
        return fault("proxy", f"{url} answers {answer.status}: the proxy finds no server", cure)
    if to := answer.headers.get("location"):
        cure = "Set HEARTS_PUBLIC_URL to the address that browsers end up at."
        return fault("proxy", f"{url} redirects to {to.removesuffix(PATH)}", cure)
    cure = (
        "Have the proxy pass all under that address to the server. Restart the server if you have "
        "upgraded it or changed its settings, and give this command the same database."
    )
    return fault("proxy", f"what answers at {url} is not this site (status {answer.status})", cure)


def _address(settings: Settings, seen: Seen) -> Iterator[Finding]:
    url = urlsplit(settings.public_url or "")
    if seen["public_url"] != settings.public_url:
        text = f"the running server has HEARTS_PUBLIC_URL {seen['public_url'] or 'unset'}"
        yield fault("proxy", text, f"Restart it with HEARTS_PUBLIC_URL={url.geturl()}")
    elif seen["host"].lower() != url.netloc.removesuffix(":443").removesuffix(":80"):
        cure = "Have it pass the header on. In nginx: proxy_set_header Host $http_host;"
        yield fault("proxy", f"the proxy changes the Host header to {seen['host']}", cure)
    else:
        yield ok("proxy", f"{url.geturl()} reaches this site")


def _forwarded(settings: Settings, seen: Seen) -> Iterator[Finding]:
    is_tls = str(settings.public_url).startswith("https:")
    if seen["forwarded_for"] in ("", _CLAIMED):
        cure = "Have it set X-Forwarded-For to the caller's address, or all share one's limits."
        if is_tls or settings.trusted_proxies:
            yield fault("headers", "the proxy does not set X-Forwarded-For", cure)
        else:
            yield ok("headers", "there is no sign of a proxy, and none is trusted")
    elif not seen["is_trusted"]:
        text = f"the proxy at {seen['client']} is not trusted, so every player has its address"
        yield fault(
            "headers", text, f"Restart the server with HEARTS_TRUSTED_PROXIES={seen['client']}"
        )
    elif seen["client"] == _CLAIMED and settings.trusted_proxies == "*":
        cure = "Set HEARTS_TRUSTED_PROXIES to the proxy's own address, in place of *."
        yield fault("headers", "a visitor can claim any address, and escape every limit", cure)
    elif is_tls and seen["scheme"] != "https":
        cure = (
            "Have it set X-Forwarded-Proto. In nginx: proxy_set_header X-Forwarded-Proto $scheme;"
        )
        yield fault("headers", "the proxy does not say that the request came by HTTPS", cure)
    else:
        yield ok("headers", "the server learns each caller's address and scheme")


def _cookie(url: str, answer: _Answer, proof: dict[str, str]) -> Finding:
    jar = SimpleCookie()
    for header in answer.headers.get_all("set-cookie", []):
        jar.load(header)
    leave_alone = "Have the proxy pass Cookie and Set-Cookie unchanged, and cache no page."
    if (cookie := jar.get(PLAYER_COOKIE)) is None:
        return fault("cookie", "it does not reach the browser, so nobody can play", leave_alone)
    if not f"{urlsplit(url).path}/".startswith(cookie["path"]):
        return fault("cookie", f"it is set for another path, {cookie['path']}", leave_alone)
    again = _seen_in(_get(url + PATH, {**proof, "cookie": f"{cookie.key}={cookie.value}"}))
    if not (again and again["has_cookie"]):
        return fault("cookie", "it does not reach the server, so nobody can play", leave_alone)
    if url.startswith("https:") and not cookie["secure"]:
        cure = "Have the proxy set X-Forwarded-Proto, and name it in HEARTS_TRUSTED_PROXIES."
        return fault("cookie", "it is not marked Secure", cure)
    return ok("cookie", "it goes both ways" + (", marked Secure" if cookie["secure"] else ""))


def _websocket(settings: Settings, proof: dict[str, str]) -> Finding:
    address = f"ws{str(settings.public_url).removeprefix('http')}{PATH}"
    headers = {**proof, "origin": settings.public_origin or ""}
    try:
        with connect(address, additional_headers=headers, proxy=None, open_timeout=_SECONDS) as ws:
            ws.send("hello")
            ws.recv(_SECONDS)
    except (OSError, WebSocketException) as error:
        cure = "Have the proxy speak HTTP/1.1 to the server, and pass Upgrade and Connection."
        return fault("sockets", f"WebSockets do not pass, so every page polls: {error}", cure)
    return ok("sockets", "WebSockets pass")


def _open_metrics(url: str) -> Finding:
    # On a home network with no proxy, they are meant to be open.
    found = fault if url.startswith("https:") else warning
    return found("proxy", f"{url}/metrics answers with no token", "Set HEARTS_METRICS_TOKEN.")
