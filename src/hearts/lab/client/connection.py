"""Calls to one table of a site, repeated for as long as the failure may pass."""

import json
import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, Final
from urllib.error import HTTPError
from urllib.request import Request, urlopen

PATIENCE_SECONDS: Final = 600
_ANSWER_SECONDS: Final = 15
_MOST_BYTES: Final = 10_000_000
_FIRST_WAIT: Final = 0.25
# A restarted server must be found before a clock runs out. A busy one is left alone for longer.
_LONGEST_WAIT, _LONGEST_WAIT_IF_REFUSED = 4, 30
_LINK: Final = re.compile(
    r"(?:(https?)://)?([^\s/?#@]+)((?:/[\w.~%-]+)*?)(?:/api)?"
    r"/(tables|join|codes)/([\w%-]+)(?:[/?#]\S*)?",
    re.ASCII | re.IGNORECASE,
)

JsonObject = dict[str, Any]


class SiteError(Exception):
    """The game cannot go on. `code` is the site's, if it refused."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


class _TryAgain(Exception):
    def __init__(self, cause: str, is_refusal: bool = False, seconds: float = 0) -> None:
        super().__init__(cause)
        self.is_refusal = is_refusal
        self.seconds = seconds


class TableConnection:
    def __init__(self, link: str, say: Callable[[str], None]) -> None:
        self.token: str | None = None
        self._say = say
        self._has_answered = False
        self._follow(link)

    def _follow(self, link: str) -> None:
        if not (found := _LINK.fullmatch(link.strip())):
            raise SiteError(
                f"{link!r:.200} is not a table's link, such as https://example.org/tables/abc123"
            )
        scheme, host, folder, kind, name = found.groups()
        self.site = f"{scheme or 'http'}://{host}{folder}"
        self._code = None if kind.lower() == "tables" else name
        self.table_path = f"/tables/{name.lower()}"

    def move_to(self, table: object) -> None:
        self._follow(f"{self.site}/tables/{table}")

    def to_table(self, method: str, path: str = "", body: JsonObject | None = None) -> JsonObject:
        if self._code:
            self.move_to(self.call("GET", f"/codes/{self._code}").get("id"))
        return self.call(method, self.table_path + path, body)

    def call(self, method: str, path: str, body: JsonObject | None = None) -> JsonObject:
        """Every call that a bot makes is safe to send twice."""
        wait, waited, told = _FIRST_WAIT, 0.0, None
        while True:
            try:
                answer = self._send(method, path, body, _ANSWER_SECONDS)
            except _TryAgain as failure:
                # A site that has never answered is more likely mistyped than restarting.
                if not (self._has_answered or failure.is_refusal) or waited > PATIENCE_SECONDS:
                    raise SiteError(f"cannot play at {self.site}: {failure}") from None
                if told != str(failure):
                    told = str(failure)
                    self._say(f"Trying again: {told}")
                pause = max(failure.seconds, wait * random.uniform(0.5, 1))
                time.sleep(pause)
                waited += pause
                longest = _LONGEST_WAIT_IF_REFUSED if failure.is_refusal else _LONGEST_WAIT
                wait = min(2 * wait, longest)
            else:
                if told:
                    self._say("Connected.")
                return answer

    def try_once(self, method: str, path: str) -> None:
        """A last word to the table, which must not hold up the end of the program."""
        with suppress(SiteError, _TryAgain):
            self._send(method, self.table_path + path, None, seconds=3)

    def _send(self, method: str, path: str, body: JsonObject | None, seconds: float) -> JsonObject:
        try:
            data = None if body is None else json.dumps(body).encode()
            headers = {"Content-Type": "application/json", "User-Agent": "hearts-bot"}
            request = Request(f"{self.site}/api{path}", data, headers, method=method)
            if self.token:
                request.add_unredirected_header("Authorization", f"Bearer {self.token}")
            with urlopen(request, timeout=seconds) as response:
                answer, final_link = _parsed(response.read(_MOST_BYTES)), response.url
        except HTTPError as error:
            failure = _failure(error)
            if isinstance(failure, SiteError) and failure.code == "invitation_needed":
                self._note_answer(error.url)
            raise failure from None
        except (OSError, HTTPException, ValueError) as error:
            raise _TryAgain(str(getattr(error, "reason", error)) or "no answer") from None
        if not answer:
            raise _TryAgain("the answer is not a Hearts site's")
        self._note_answer(final_link)
        return answer

    def _note_answer(self, final_link: str) -> None:
        if not self._has_answered:
            self._follow(final_link)  # A redirect, as to https, would turn a POST into a GET.
        self._has_answered = True


def _failure(error: HTTPError) -> Exception:
    refusal: JsonObject = {}
    with error, suppress(OSError, HTTPException):
        refusal = _parsed(error.read(_MOST_BYTES))
    message = _printable(str(refusal.get("message", f"it answered {error.code} {error.reason}")))
    is_busy = error.code in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
    if is_busy or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        asked = error.headers.get("Retry-After", "")
        seconds = min(float(asked), PATIENCE_SECONDS) if asked.isdecimal() else 0
        return _TryAgain(message, is_busy, seconds)
    if refusal.get("field") == "program":
        return SiteError("this site runs an older release, which cannot label a bot")
    return SiteError(message, refusal.get("code"))


def _parsed(data: bytes) -> JsonObject:
    with suppress(ValueError, RecursionError):
        if isinstance(answer := json.loads(data), dict):
            return answer
    return {}


def _printable(text: str) -> str:
    """A site's words must not steer the terminal."""
    return "".join(filter(str.isprintable, text[:300]))
