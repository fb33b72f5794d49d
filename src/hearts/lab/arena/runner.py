"""Spreads a match over processes, and keeps what was played when it is cut short."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Final, cast

from hearts import _ctrl_c
from hearts.lab.arena.duplicate import Match, Outcome, entrants_of, play_duplicate
from hearts.lab.arena.external import BotError
from hearts.lab.arena.results import INTERRUPTED, Results

SECONDS_TO_STOP: Final = 5


def run_match(
    match: Match, jobs: int | None = None, on_progress: Callable[[Results], None] | None = None
) -> Results:
    """Play a match on `jobs` processes, by default one a core. The results do not depend on it."""
    jobs = min(jobs or _cores(), match.count)
    results = Results(match)
    outcomes = _play_here(match) if jobs == 1 else _play_in_workers(match, jobs)
    try:
        with closing(outcomes):
            for outcome in outcomes:
                results.outcomes.append(outcome)
                if on_progress:
                    on_progress(results)
    except BotError as error:
        results.stopped = str(error)
    except KeyboardInterrupt:
        results.stopped = INTERRUPTED
    return results


def prepare_folder(folder: Path) -> None:
    """Make a folder for records. One that has some is refused, as they could be overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"cannot make the folder {folder}: {error.strerror}") from None
    if any(folder.glob("[0-9]*-*.json")):
        raise ValueError(f"{folder} already holds records: name another folder")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _play_here(match: Match) -> Generator[Outcome, None, None]:
    with entrants_of(match) as entrants:
        for number in range(1, match.count + 1):
            yield play_duplicate(match, entrants, number)


def _play_in_workers(match: Match, jobs: int) -> Generator[Outcome, None, None]:
    # Executors can neither stop a busy worker nor let it end the programs that it started.
    context = multiprocessing.get_context("spawn")
    numbers = iter(range(1, match.count + 1))
    workers: list[BaseProcess] = []
    busy: list[Connection] = []
    try:
        with _ctrl_c.held_back():
            for _ in range(jobs):
                ours, theirs = context.Pipe()
                worker = context.Process(target=_work, args=(match, theirs))
                worker.start()
                workers.append(worker)
                theirs.close()
                ours.send(next(numbers))
                busy.append(ours)
        while busy:
            for pipe in cast(list[Connection], wait(busy)):
                yield _receive(pipe)
                number = next(numbers, None)
                with suppress(OSError):  # A worker that has died shows at the next read.
                    pipe.send(number)
                if number is None:
                    busy.remove(pipe)
    finally:
        _stop(workers, at_once=bool(busy))


def _receive(pipe: Connection) -> Outcome:
    try:
        answer: Outcome | BotError = pipe.recv()
    except (EOFError, OSError):
        raise BotError("a bot ended or crashed the process that it was playing in") from None
    if isinstance(answer, BotError):
        raise answer
    return answer


def _stop(workers: list[BaseProcess], at_once: bool) -> None:
    for worker in workers if at_once else ():
        worker.terminate()
    for worker in workers:
        worker.join(SECONDS_TO_STOP)
        worker.kill()


def _work(match: Match, pipe: Connection) -> None:
    _ctrl_c.disregard()
    # Being terminated unwinds, which ends external bots.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, ConnectionError):
        try:
            with entrants_of(match) as entrants:
                while (number := pipe.recv()) is not None:
                    pipe.send(play_duplicate(match, entrants, number))
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
        except BotError as error:
            pipe.send(error)
