"""How the kernel is compiled, and the bit operations that it is made of."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

import numba
from numba.core.cgutils import false_bit
from numba.extending import lower_builtin, register_jitable, type_callable

F = TypeVar("F", bound=Callable[..., Any])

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


def compiled(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk.

    Numba notices edits to the function's own file only: after changing a function that it calls
    in another file, delete the `.nbi` files in `__pycache__`.
    """
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        fast = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        fast = numba.njit(**options)(function)
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def call(*arguments: Any) -> Any:
        compiles = _compiles.get()
        return (fast if compiles is None or compiles(name) else function)(*arguments)

    return cast(F, call)


def inner(function: F) -> F:
    """Compile a function that only compiled code calls, which takes less time."""
    return cast(F, register_jitable(error_model="numpy", _nrt=False)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[F], F]:
    """In compiled code, replace a function of one integer by the instruction that `emit` gives."""

    def replace(function: F) -> F:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(
                builder, context.cast(builder, arguments[0], signature.args[0], numba.int64)
            )

        type_callable(function)(lambda _context: lambda _cards: numba.int64)
        lower_builtin(function, numba.types.Any)(lower)
        return function

    return replace


@_instruction(lambda ir, cards: ir.ctpop(cards))
def count(cards: int) -> int:
    """The number of cards in a set. It also turns a truth value into 1 or 0."""
    return int(cards).bit_count()


@_instruction(lambda ir, cards: ir.cttz(cards, false_bit))
def lowest(cards: int) -> int:
    return int(cards & -cards).bit_length() - 1


@_instruction(lambda ir, cards: ir.sub(cards.type(63), ir.ctlz(cards, false_bit)))
def highest(cards: int) -> int:
    return int(cards).bit_length() - 1
