"""The rows, written as a user of NumPy, CuPy or PyOpenCL would write them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import worker
from arrays import Array, Library, PyOpenCL
from worker import Case

CHECKED = 65536


def drawing(library: Library, kind: str, size: int) -> Callable[[], Array]:
    if not isinstance(library, PyOpenCL):
        draw = library.generator.random if kind == "uniform" else library.generator.standard_normal
        return lambda: draw(size, dtype=np.float32)

    from pyopencl.clrandom import PhiloxGenerator

    generator = PhiloxGenerator(library.queue.context, seed=1)
    fill = generator.fill_uniform if kind == "uniform" else generator.fill_normal

    # Its `uniform` and `normal` would pass the memory pool by.
    def work() -> Array:
        array = library.empty((size,))
        fill(array)
        return array

    return work


def case(kind: str, mean: float, variance: float, library: Library, size: int) -> Case:
    def check(result: Array) -> bool:
        ends = [library.to_host(part) for part in (result[:CHECKED], result[size - CHECKED :])]
        return (result.dtype, result.size) == (np.float32, size) and all(
            abs(end.mean() - mean) < 0.03 and math.isclose(end.var(), variance, rel_tol=0.04) for end in ends
        )

    return library.case(drawing(library, kind, size), check)


def serve(library: Library) -> None:
    worker.serve(
        {
            "uniform": partial(case, "uniform", 1 / 2, 1 / 12, library),
            "normal": partial(case, "normal", 0, 1, library),
        }
    )
