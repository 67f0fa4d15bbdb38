"""The rows, for NumPy and CuPy."""

from __future__ import annotations

import random

import numpy as np
import worker
from arrays import Array, Library, close, sampled

SAMPLES = 6


def serve(library: Library) -> None:
    def is_dot(found: float, row: Array, column: Array) -> bool:
        return close(found, library.to_host(row).astype(np.float64) @ library.to_host(column))

    def square(side: int) -> worker.Case:
        a, b = library.random((side, side)), library.random((side, side))

        def holds(result: Array, i: int) -> bool:
            j = random.randrange(side)
            return result.dtype == np.float32 and is_dot(library.element(result, i, j), a[i], b[:, j])

        return library.case(lambda: a @ b, lambda result: sampled(side, lambda i: holds(result, i), SAMPLES))

    def matrix_vector(side: int) -> worker.Case:
        a, x = library.random((side, side)), library.random((side,))
        return library.case(
            lambda: a @ x,
            lambda result: sampled(side, lambda i: is_dot(library.element(result, i), a[i], x), SAMPLES),
        )

    def vector_matrix(side: int) -> worker.Case:
        x, a = library.random((side,)), library.random((side, side))
        return library.case(
            lambda: x @ a,
            lambda result: sampled(side, lambda j: is_dot(library.element(result, j), x, a[:, j]), SAMPLES),
        )

    worker.serve({case.__name__: case for case in (square, matrix_vector, vector_matrix)})
