"""The process that holds the learned bots. It ends when the server's pipe closes.

Searches have a thread of their own, so that none holds up a quick answer.
"""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, BinaryIO, Final, TypeVar

from hearts import bots
from hearts.engine.cards import DECK, Cards
from hearts.engine.rules import MOST_PLAYERS
from hearts.engine.tricks import Play
from hearts.engine.view import View

T = TypeVar("T")

LENGTH: Final = struct.Struct("!I")
"""It comes before each pickled list of questions or answers."""
NICENESS: Final = 5
"""Where cores are short, the tables come first and the job queue last."""

Question = tuple[int, bool, Callable[..., Any], tuple[Any, ...] | None, tuple[Any, ...]]
"""Its number, whether it is slow, a module's function, a packed view, and the other arguments."""
BotAnswer = tuple[int, Any, str | None]
"""The question's number, the result, and the traceback if it failed."""

_PLAYS: Final = [Play(seat, card) for seat in range(MOST_PLAYERS) for card in DECK]
_ITEMS: Final[list[Any]] = [*DECK, *_PLAYS]
_CODES: Final = {item: chr(code) for code, item in enumerate(_ITEMS)}

_is_warm = threading.Event()
_load = cache(bots.load)  # A bot has no memory, so one serves every table.


def pack(view: View) -> tuple[Any, ...]:
    """Pickling a view card by card would cost the event loop more than the bot's choice."""
    rows = (view.hand, view.legal, view.passed, view.received, view.plays)
    texts = ["".join(map(_CODES.__getitem__, row)) for row in rows]
    return view.seat, view.rules, view.direction, texts, view.totals


def unpack(packed: tuple[Any, ...]) -> View:
    seat, rules, direction, texts, totals = packed
    hand, legal, passed, received, plays = (tuple([_ITEMS[ord(c)] for c in each]) for each in texts)
    return View(seat, rules, direction, hand, legal, passed, received, plays, totals)


def framed(messages: Sequence[Question] | Sequence[BotAnswer]) -> bytes:
    body = pickle.dumps(messages)
    return LENGTH.pack(len(body)) + body


def choose(view: View, level: str, seed: int | None) -> Cards:
    return _move(_load(level, seed), view)


def search(view: View, playouts: int, seed: int | None) -> Cards:
    return _move(bots.load("master", seed, playouts=playouts), view)


def timed(view: View, function: Callable[..., T], *arguments: object) -> tuple[T, float]:
    began = time.monotonic()
    return function(view, *arguments), time.monotonic() - began


def start_strong() -> None:
    _load("strong", None)


def warm_up() -> int:
    """Load the compiled code, and give the playouts of a whole search."""
    from hearts.bots import master, strong

    strong.warm_up()
    _is_warm.set()
    return master.DEFAULT_PLAYOUTS


def _move(bot: bots.Bot, view: View) -> Cards:
    return tuple(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)


def _answer(question: Question) -> BotAnswer:
    number, _, function, view, arguments = question
    try:
        return number, function(*([unpack(view)] if view else []), *arguments), None
    except Exception:
        return number, None, traceback.format_exc()


def _serve(questions: BinaryIO, answers: BinaryIO) -> None:
    from hearts.kernel.jit import interpreted

    slow: queue.SimpleQueue[Question] = queue.SimpleQueue()

    def send(batch: list[BotAnswer]) -> None:
        answers.write(framed(batch))  # One write to a buffered file is never split by another's.
        answers.flush()

    def answer_slow_ones() -> None:
        while True:
            send([_answer(slow.get())])

    threading.Thread(target=answer_slow_ones, name="search", daemon=True).start()
    while header := questions.read(LENGTH.size):
        batch: list[Question] = pickle.loads(questions.read(*LENGTH.unpack(header)))
        # Until its kernel is compiled, `strong` plays by its policy alone, interpreted.
        with nullcontext() if _is_warm.is_set() else interpreted():
            if quick := [_answer(question) for question in batch if not question[1]]:
                send(quick)
        for question in batch:
            if question[1]:
                slow.put(question)


def main() -> None:
    # Ctrl+C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Only answers may go down the pipe, whatever a library prints.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    _serve(sys.stdin.buffer, answers)
    os._exit(0)  # A search may still be running.
