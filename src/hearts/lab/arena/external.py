"""A bot that is another program, spoken to through the line protocol."""

import os
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Final

from hearts.engine.cards import Card, Cards
from hearts.engine.view import View
from hearts.lab.arena.protocol import MAX_LINE, decode, read_reply, write_request

SECONDS_TO_EXIT: Final = 1


class BotError(Exception):
    """A bot could not be started, or failed to make a legal move."""


class ExternalBot:
    def __init__(self, command: str, timeout: float) -> None:
        if not command.strip():
            raise BotError("the command is empty")
        try:
            # In a session of its own it misses our Ctrl-C, and can be ended with its children.
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise BotError(f"the command cannot be run: {error}") from None
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._timeout = timeout
        # Pipes have no portable timeout, so a thread waits on them.
        self._pipe_thread = ThreadPoolExecutor(1)

    def choose_pass(self, view: View) -> Cards:
        return self._ask(view)

    def choose_card(self, view: View) -> Card:
        cards = self._ask(view)
        if len(cards) != 1:
            raise BotError(f"it answered with {len(cards)} cards, not one")
        return cards[0]

    def close(self) -> None:
        """End its input, give it a moment to leave, then end it and whatever it started."""
        with suppress(OSError):
            self._requests.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_EXIT)
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._pipe_thread.submit(self._answers.close)
        self._pipe_thread.shutdown(wait=False)

    def _ask(self, view: View) -> Cards:
        exchange = self._pipe_thread.submit(self._exchange, write_request(view))
        try:
            line = exchange.result(self._timeout)
        except TimeoutError:
            raise BotError(
                f"it gave no answer in {self._timeout:g} s (does it flush each line?)"
            ) from None
        if not line:
            raise BotError(self._how_it_ended())
        try:
            return read_reply(decode(line))
        except ValueError as error:
            raise BotError(str(error)) from None

    def _exchange(self, request: str) -> bytes:
        with suppress(OSError):  # A closed pipe shows as the end of its output.
            self._requests.write(request.encode() + b"\n")
            self._requests.flush()
        line: bytes = self._answers.readline(MAX_LINE + 1)
        return line

    def _how_it_ended(self) -> str:
        try:
            return f"it exited with status {self._process.wait(SECONDS_TO_EXIT)}"
        except subprocess.TimeoutExpired:
            return "it closed its output"
