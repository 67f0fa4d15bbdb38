"""The rows, written as a user of NumPy, CuPy or PyOpenCL would write them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import worker
from arrays import Array, Library, sampled
from worker import Case

SAMPLES = 8
# NumPy adds one element after another in 32 bits, which loses several digits.
TOLERANCE = 1e-2


def cumsum(library: Library, scan: Callable[[Array], Array], size: int) -> Case:
    a = library.random((size,))

    def check(result: Array) -> bool:
        def holds(i: int) -> bool:
            return math.isclose(library.element(result, i), library.sum(a[: i + 1]), rel_tol=TOLERANCE)

        return result.dtype == np.float32 and result.shape == a.shape and sampled(size, holds, SAMPLES)

    return library.case(lambda: scan(a), check)


def mask(library: Library, size: int) -> Case:
    a = library.random((size,))
    return library.case(
        lambda: a[a > 0.5],
        lambda result: result.size == int((a > 0.5).sum()) and float(result.min()) > 0.5,
    )


def serve(library: Library, scan: Callable[[Array], Array] = lambda a: a.cumsum()) -> None:
    worker.serve({"cumsum": partial(cumsum, library, scan), "mask": partial(mask, library)})
