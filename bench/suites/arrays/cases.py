"""The rows, written as a user of NumPy, CuPy or PyOpenCL would write them."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
import worker
from arrays import Array, Library, close, sampled
from worker import Case

SAMPLED_LINES = 6


def is_floats(result: Array, shape: tuple[int, ...]) -> bool:
    return result.dtype == np.float32 and result.shape == shape and result.flags.c_contiguous


def elementwise(library: Library, inputs: list[Array], work, formula) -> Case:
    def check(result: Array) -> bool:
        def holds(i: int) -> bool:
            return close(library.element(result, i), formula(*(library.element(x, i) for x in inputs)))

        return is_floats(result, inputs[0].shape) and sampled(result.size, holds)

    return library.case(work, check)


def add(library: Library, size: int) -> Case:
    a, b = library.random((size,)), library.random((size,))
    return elementwise(library, [a, b], lambda: a + b, lambda x, y: x + y)


def expression(library: Library, size: int) -> Case:
    a, b, c = (library.random((size,)) for _ in range(3))
    return elementwise(
        library,
        [a, b, c],
        lambda: a * b + 2 * library.sin(c) - a / (b + 1),
        lambda x, y, z: x * y + 2 * math.sin(z) - x / (y + 1),
    )


def small(library: Library, size: int) -> Case:
    v = library.random((size,))
    return elementwise(library, [v], lambda: v + v, lambda x: x + x)


def transpose(library: Library, size: int) -> Case:
    a = library.random_square(size)

    def check(result: Array) -> bool:
        def holds(place: int) -> bool:
            i, j = divmod(place, len(a))
            return library.element(result, i, j) == library.element(a, j, i)

        return is_floats(result, a.shape) and sampled(size, holds)

    return library.case(lambda: a.T.copy(order="C"), check)


def total(library: Library, size: int) -> Case:
    a = library.random((size,))
    return library.case(lambda: library.sum(a), lambda result: close(result, library.total(a)))


def sum_along(axis: int, library: Library, size: int) -> Case:
    a = library.random_square(size)

    def check(result: Array) -> bool:
        def holds(i: int) -> bool:
            line = library.to_host(a[i] if axis == 1 else a[:, i])
            return close(library.element(result, i), line.sum(dtype=np.float64))

        return is_floats(result, (len(a),)) and sampled(len(a), holds, SAMPLED_LINES)

    return library.case(lambda: a.sum(axis=axis), check)


def distance(library: Library, size: int) -> Case:
    a, b = library.random((size,)), library.random((size,))
    return library.case(
        lambda: library.sum((a - b) * (a - b)),
        lambda result: close(result, library.total((a - b) * (a - b))),
    )


CASES = {
    "add": add,
    "expression": expression,
    "small": small,
    "transpose": transpose,
    "sum": total,
    "sum_rows": partial(sum_along, 1),
    "sum_columns": partial(sum_along, 0),
    "distance": distance,
}


def serve(library: Library) -> None:
    worker.serve({name: partial(case, library) for name, case in CASES.items()})
