from random import Random

import numba

from hearts.kernel.jit import before_compiling, count, highest, lowest


@numba.njit
def bits_of(cards):
    return count(cards), lowest(cards), highest(cards), count(cards > 1)


def test_the_bit_operations_compile_to_what_they_give_in_python():
    rng = Random(0)
    singles = [1 << card for card in range(52)]
    for cards in (*singles, *(rng.getrandbits(52) for _ in range(200))):
        assert bits_of(cards) == bits_of.py_func(cards)


def test_a_compilation_is_announced_once_and_before_it_is_done():
    double, seen = numba.njit(lambda number: 2 * number), []
    with before_compiling(lambda: seen.append(len(double.signatures))):
        assert (double(1), double(2)) == (2, 4)
    assert seen == [0]
