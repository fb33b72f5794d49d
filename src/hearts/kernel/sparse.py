"""Runs a scorer's layers in compiled code, skipping the inputs that are zero.

Seven in ten of them are, so this takes under half the time of BLAS. Numba cannot keep a row of sums
in vector registers, so the two innermost steps are written as LLVM instructions, for any processor.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload

from hearts.kernel.deals import Floats, Ints
from hearts.kernel.jit import compiled, inner

_LANES = 32  # Layers are padded to a multiple of this many outputs.
_CACHE_LINE = 64
_TABLES_AT_ONCE = 32  # Their values stay in the processor's cache beside the weights.
_FLOAT, _INT32, _INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)


class Packed(NamedTuple):
    """A scorer's layers in one array: the trunk's, the cards', then the two of the head."""

    weights: Floats
    layout: Ints
    """For each layer: where its weights start, and its padded number of outputs."""


def pack(layers: Sequence[Floats]) -> Packed:
    padded = [np.pad(layer, [(0, -size % _LANES) for size in layer.shape]) for layer in layers]
    starts = np.cumsum([0, *(layer.size for layer in padded)])
    room = np.empty(starts[-1] + _CACHE_LINE, np.float32)
    weights = room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: starts[-1]]
    weights[:] = np.concatenate([layer.ravel() for layer in padded])
    return Packed(weights, np.column_stack((starts[:-1], [layer.shape[1] for layer in padded])))


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    """A pointer to the first number of a contiguous array."""
    return context.make_array(kind)(context, builder, array).data


def _vectors(builder: Any, data: Any, index: Any, size: int, many: int = 1) -> list[Any]:
    """Pointers to `many` vectors of `size` numbers, the first of which starts at `data[index]`."""
    first = builder.bitcast(builder.gep(data, [index]), ir.VectorType(_FLOAT, size).as_pointer())
    return [builder.gep(first, [_INT32(number)]) for number in range(many)]


@intrinsic  # type: ignore[untyped-decorator]
def _counting_of_eight(_typing: Any, values: Any, _at: Any, _rectify: Any) -> Any:
    """A bit for each of the eight values from `at` on, set unless it is zero or rectified to it."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, at, rectify = arguments
        (place,) = _vectors(builder, _data(context, builder, values, array), at, 8)
        eight = builder.load(place, align=4)
        above, other = (builder.fcmp_ordered(sign, eight, eight.type(None)) for sign in (">", "!="))
        bits = builder.select(rectify, above, other)
        return builder.zext(builder.bitcast(bits, ir.IntType(8)), _INT64)

    return numba.int64(values, numba.int64, numba.boolean), generate


def _adder(size: int) -> Any:
    """Gives `add((sums, inputs, weights), (to, at, top, stride, bits))`, with flat indices.

    For each bit `i` of `bits`, which is not 0, it adds `inputs[at + i]` times the `size` weights
    from `top + i * stride` on to the sums from `to` on. Meanwhile the sums stay in registers.
    """
    many = size // _LANES

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        sums, inputs, weights = (
            _data(context, builder, kind, builder.extract_value(arguments[0], index))
            for index, kind in enumerate(signature.args[0])
        )
        to, at, top, stride, bits = (builder.extract_value(arguments[1], i) for i in range(5))
        targets = _vectors(builder, sums, to, _LANES, many)
        before = [bits, *(builder.load(target, align=4) for target in targets)]
        entry, loop, done = builder.block, *(builder.append_basic_block() for _ in range(2))
        builder.branch(loop)
        builder.position_at_end(loop)
        left, *totals = carried = [builder.phi(value.type) for value in before]
        index = builder.cttz(left, ir.IntType(1)(1))
        factor = builder.load(builder.gep(inputs, [builder.add(at, index)]))
        factors = builder.insert_element(totals[0].type(None), factor, _INT32(0))
        factors = builder.shuffle_vector(factors, factors, ir.VectorType(_INT32, _LANES)(None))
        row = _vectors(builder, weights, builder.add(top, builder.mul(index, stride)), _LANES, many)
        after = [builder.and_(left, builder.sub(left, _INT64(1)))]
        for total, part in zip(totals, row, strict=True):
            product = builder.fmul(builder.load(part, align=4), factors, flags=["contract"])
            after.append(builder.fadd(total, product, flags=["contract"]))
        for phi, first, later in zip(carried, before, after, strict=True):
            phi.add_incoming(first, entry)
            phi.add_incoming(later, loop)
        builder.cbranch(builder.icmp_signed("!=", after[0], _INT64(0)), loop, done)
        builder.position_at_end(done)
        for total, target in zip(after[1:], targets, strict=True):
            builder.store(total, target, align=4)

    return intrinsic(lambda _typing, arrays, numbers: (numba.void(arrays, numbers), generate))


# 96 sums fill twelve of the sixteen registers that AVX2 has.
_add_32, _add_64, _add_96 = _adder(32), _adder(64), _adder(96)


def _times(inputs: Floats, weights: Floats, place: Ints, rectify: bool) -> Floats:
    """`inputs`, or their ReLU, times the layer whose row of the layout is `place`."""
    first, width = place
    inputs = np.maximum(inputs, 0) if rectify else inputs
    product: Floats = inputs @ weights[first : first + inputs.shape[1] * width].reshape(-1, width)
    return product


@overload(_times, strict=False)  # type: ignore[untyped-decorator]
def _times_compiled(*_types: Any) -> Any:
    def times(inputs: Floats, weights: Floats, place: Ints, rectify: bool) -> Floats:
        (rows, size), first, width = inputs.shape, place[0], place[1]
        sums = np.zeros((rows, width), np.float32)
        arrays, counting = (sums, inputs, weights), np.empty(rows, np.int64)
        for start in range(0, size, 64):
            stop = min(size - start, 64)
            for row in range(rows):
                at, bits = row * size + start, 0
                for index in range(0, stop - 7, 8):
                    bits |= _counting_of_eight(inputs, at + index, rectify) << index
                for index in range(stop & -8, stop):  # Only features come in odd numbers.
                    bits |= (inputs[row, start + index] != 0) << index
                counting[row] = bits
            done = 0
            while done < width:
                block = width - done if width - done <= 96 else 64
                top = first + start * width + done
                for row in range(rows):
                    numbers = (row * width + done, row * size + start, top, width, counting[row])
                    if not counting[row]:
                        continue
                    if block == 32:
                        _add_32(arrays, numbers)
                    elif block == 64:
                        _add_64(arrays, numbers)
                    else:
                        _add_96(arrays, numbers)
                done += block
        return sums

    return times


@inner
def run_layers(weights: Floats, layout: Ints, inputs: Floats) -> Floats:
    """The outputs of plain layers, with zeros after them."""
    for layer in range(len(layout)):
        inputs = _times(inputs, weights, layout[layer], layer > 0)
    return inputs


@compiled
def score_options(
    weights: Floats, layout: Ints, tables: Floats, options: Floats, starts: Ints, logits: Floats
) -> None:
    """Set `logits[starts[i]:starts[i + 1]]` to the scores of those options at `tables[i]`."""
    for first in range(0, len(tables), _TABLES_AT_ONCE):
        last = min(first + _TABLES_AT_ONCE, len(tables))
        base = starts[first]
        trunk = run_layers(weights, layout[:-3], tables[first:last])
        # Not the literal False, for which Numba would compile `_times` again.
        head = _times(options[base : starts[last]], weights, layout[-3], first < 0)
        for table in range(first, last):
            for row in range(starts[table] - base, starts[table + 1] - base):
                for column in range(head.shape[1]):
                    head[row, column] += trunk[table - first, column]
        for layer in range(len(layout) - 2, len(layout)):
            head = _times(head, weights, layout[layer], layer > 0)
        for row in range(len(head)):
            for column in range(logits.shape[1]):
                logits[base + row, column] = head[row, column]
