"""How the kernel is compiled, and the bit operations that it is made of."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import event  # Numba's documented Event API.
from numba.extending import intrinsic, overload, register_jitable

from hearts.kernel.cache import CachedFiles

F = TypeVar("F", bound=Callable[..., Any])

_FALSE = ir.IntType(1)(0)  # Tells LLVM that counting the zeros of 0 is defined.

_compiles: ContextVar[Callable[[str], bool] | None] = ContextVar("compiles", default=None)


@contextmanager
def interpreted(unless: Callable[[str], bool] = lambda _name: False) -> Iterator[None]:
    """Run this thread's kernel calls as plain Python: far slower, but with no wait to compile.

    `unless` picks, by name, the functions to compile all the same.
    """
    token = _compiles.set(unless)
    try:
        yield
    finally:
        _compiles.reset(token)


def is_interpreted() -> bool:
    return _compiles.get() is not None


@contextmanager
def before_compiling(callback: Callable[[], object]) -> Iterator[None]:
    """Call `callback` whenever a function is about to be compiled, having missed the cache."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            callback()

        def on_end(self, _event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


def compiled(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        fast = _checking_its_cache(numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        fast = numba.njit(**options)(function)
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def call(*arguments: Any) -> Any:
        compiles = _compiles.get()
        return (fast if compiles is None or compiles(name) else function)(*arguments)

    # Compiled callers get a copy of their own, so that no cached file depends on another.
    overload(call, jit_options={"error_model": "numpy"}, strict=False)(lambda *_types: function)
    return cast(F, call)


def _checking_its_cache(dispatcher: Any) -> Callable[..., Any]:
    files = CachedFiles(dispatcher.py_func, Path(dispatcher.stats.cache_path))
    versions, misses = dispatcher.overloads, dispatcher.stats.cache_misses

    def call(*arguments: Any) -> Any:
        if not versions:
            files.delete_unless_sound()
        before = len(misses)
        try:
            return dispatcher(*arguments)
        finally:
            if len(misses) > before:
                files.record()

    return call


def inner(function: F) -> F:
    """Compile a function that only compiled code calls, into each of its callers."""
    return cast(F, register_jitable(error_model="numpy", forceinline=True)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[F], F]:
    """In compiled code, replace a function of one integer by the instruction that `emit` gives."""

    def replace(function: F) -> F:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        instruction = intrinsic(lambda _context, cards: (numba.int64(numba.int64), generate))
        overload(function)(lambda cards: lambda cards: instruction(cards))
        return function

    return replace


@_instruction(lambda builder, cards: builder.ctpop(cards))
def count(cards: int) -> int:
    """The number of cards in a set. It also turns a truth value into 1 or 0."""
    return int(cards).bit_count()


@_instruction(lambda builder, cards: builder.cttz(cards, _FALSE))
def lowest(cards: int) -> int:
    return int(cards & -cards).bit_length() - 1


@_instruction(lambda builder, cards: builder.sub(cards.type(63), builder.ctlz(cards, _FALSE)))
def highest(cards: int) -> int:
    return int(cards).bit_length() - 1
