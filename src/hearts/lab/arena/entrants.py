"""Turns the name of a bot on the command line into a player that is timed and checked."""

import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, Final

from hearts import bots
from hearts.engine.cards import Cards, parse_cards
from hearts.engine.deal import Deal
from hearts.engine.legality import check_pass, check_play, playable
from hearts.engine.view import View
from hearts.lab.arena.external import BotError, ExternalBot
from hearts.lab.arena.protocol import read_value, write_request

_COMMAND: Final = "cmd:"


@dataclass(slots=True)
class DecisionTimes:
    """The time that a bot took over its decisions."""

    decisions: int = 0
    seconds: float = 0.0
    slowest: float = 0.0


class Entrant:
    def __init__(self, name: str, bot: bots.Bot) -> None:
        self._name = name
        self._bot = bot
        # CPU time holds on a busy machine, but another program's can't be read portably.
        self._clock = time.perf_counter if is_command(name) else time.thread_time
        self._has_made: set[bool] = set()
        self._answers: dict[View, Cards] = {}

    def forget_answers(self) -> None:
        """Until then, a position that comes up at another table is not asked about again."""
        self._answers.clear()

    def move(self, deal: Deal, seat: int, times: DecisionTimes) -> None:
        view = deal.view(seat)
        cards = view.legal if len(view.legal) == 1 else self._answer(view, times)
        if view.is_passing:
            deal.pass_cards(seat, cards)
        else:
            deal.play(seat, cards[0])

    def _answer(self, view: View, times: DecisionTimes) -> Cards:
        if known := self._answers.get(view):
            return known
        with _deciding(self._name, view):
            start = self._clock()
            choice = _ask(self._bot, view)
            seconds = self._clock() - start
            cards = self._answers[view] = _checked(view, choice)
        # The first decision of each kind pays for starting up and compiling.
        if view.is_passing in self._has_made:
            times.decisions += 1
            times.seconds += seconds
            times.slowest = max(times.slowest, seconds)
        self._has_made.add(view.is_passing)
        return cards


def decide(name: str, bot: bots.Bot, view: View) -> Cards:
    """A legal move, or a `BotError` with the cause and the position."""
    with _deciding(name, view):
        return view.legal if len(view.legal) == 1 else _checked(view, _ask(bot, view))


def _ask(bot: bots.Bot, view: View) -> Iterable[str]:
    return bot.choose_pass(view) if view.is_passing else [bot.choose_card(view)]


def _checked(view: View, choice: Iterable[str]) -> Cards:
    try:
        cards = parse_cards(choice)
        if view.is_passing:
            check_pass(view.seat, view.hand, cards)
        else:
            check_play(view.seat, view.hand, playable(view.hand, view.plays, view.rules), cards[0])
    except (TypeError, ValueError) as error:
        raise BotError(f"its move is illegal: {error}") from None
    return cards


@contextmanager
def _deciding(name: str, view: View) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise BotError(
            f"{name} failed: {_explain(error)}\nThe position: {write_request(view)}"
        ) from None


def is_command(name: str) -> bool:
    return name.lstrip().lower().startswith(_COMMAND)


@contextmanager
def start_bot(name: str, seed: int | None, timeout: float) -> Iterator[bots.Bot]:
    if not is_command(name):
        yield load_bot(name, seed)
        return
    with _starting(name):
        program = ExternalBot(name.lstrip()[len(_COMMAND) :], timeout)
    with closing(program):
        yield program


def load_bot(name: str, seed: int | None) -> bots.Bot:
    """Load ``LEVEL``, ``module:Class`` or ``file.py:Class``, each with optional ``:a=1,b=2``."""
    source, colon, rest = name.strip().partition(":")
    if ".py:" in name and source.strip().lower() not in bots.LEVELS:
        # A Windows path has a colon of its own.
        stem, _, rest = name.strip().partition(".py:")
        source = stem + ".py"
    with _starting(name):
        if source.strip().lower() in bots.LEVELS:
            try:
                return bots.load(source, **{"seed": seed, **_options(rest)})
            except (ValueError, TypeError, OSError) as error:
                raise BotError(str(error)) from None
        if not colon:
            raise BotError(
                f"name a level ({', '.join(bots.LEVELS)}), module:Class, file.py:Class "
                "or cmd:COMMAND"
            )
        return _import_bot(source, rest, seed)


def _import_bot(source: str, rest: str, seed: int | None) -> bots.Bot:
    attribute, _, options = rest.partition(":")
    folder = Path.cwd()
    if source.endswith(".py"):
        path = Path(source).resolve()
        if not path.is_file():
            raise BotError(f"there is no file {source}")
        folder, source = path.parent, path.stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        module = import_module(source)
    except ModuleNotFoundError as error:
        raise BotError(str(error)) from None
    found = Path(module.__file__ or "").resolve().parent
    if folder != Path.cwd() and found != folder:
        raise BotError(f"a module named {source} is already loaded from {found}: rename the file")
    if not callable(make := getattr(module, attribute.strip(), None)):
        raise BotError(f"{source} has no class or function {attribute!r}")
    seeding = {"seed": seed} if "seed" in signature(make).parameters else {}
    bot: bots.Bot = make(**{**seeding, **_options(options)})
    for method in ("choose_pass", "choose_card"):
        if not hasattr(bot, method):
            raise BotError(f"it has no method {method}(view)")
    return bot


def _options(text: str) -> dict[str, Any]:
    options = {}
    for item in filter(str.strip, text.split(",")):
        name, equals, value = item.partition("=")
        if not equals:
            raise BotError(f"an option is written name=value, not {item!r:.40}")
        options[name.strip()] = read_value(value)
    return options


@contextmanager
def _starting(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise BotError(f"cannot start {name!r:.200}: {_explain(error)}") from None


def _explain(error: Exception) -> str:
    """Our own message as it is; a bot's exception with the line that raised it."""
    if isinstance(error, BotError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
