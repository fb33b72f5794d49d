"""The processor time that a coroutine takes, among all the others on the event loop."""

import time
import types
from collections.abc import Awaitable, Callable, Generator
from typing import Any


@types.coroutine
def timed(work: Awaitable[None], charge: Callable[[float], None]) -> Generator[Any, Any, None]:
    """Await some work, charging for the time between its waits."""
    steps = work.__await__()
    resume: Callable[[Any], Any] = steps.send
    sent = None
    while True:
        began = time.thread_time()
        try:
            awaited = resume(sent)
        except StopIteration:
            return
        finally:
            sent = None
            charge(time.thread_time() - began)
        try:
            resume, sent = steps.send, (yield awaited)
        except BaseException as error:
            resume, sent = steps.throw, error
