"""The rows, for any library. Its products of floats must be allowed to use TF32."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from libraries import Array, Library
from worker import Case, serve

TYPES = {"half": "float16", "mma": "float16", "double": "float64", "tf32": "float32"}
TOLERANCE = 2**-8


def case_of(lib: Library, work: Callable[[], Array], check: Callable[[np.ndarray], bool]) -> Case:
    def run(repeats: int) -> None:
        for _ in range(repeats):
            result = work()
        lib.finish(result)

    return Case(run, lambda _: check(lib.to_host(work())))


def product(lib: Library, kind: str, rows: int, depth: int, columns: int) -> Case:
    a, b = (lib.astype(lib.uniform(*shape), TYPES[kind]) for shape in ((rows, depth), (depth, columns)))
    expected = lib.to_host(a[-1]).astype(np.float64) @ lib.to_host(b[:, -1])
    return case_of(
        lib,
        lambda: a @ b,
        lambda result: result.dtype == TYPES[kind] and abs(result[-1, -1] - expected) <= TOLERANCE * expected,
    )


def attention(lib: Library, attend: Callable[..., Array], shape: tuple[int, ...], keys_axis: int) -> Case:
    q, k, v = (lib.astype(lib.uniform(*shape), "float16") for _ in range(3))

    def last_head(array: np.ndarray) -> np.ndarray:
        return np.moveaxis(array, keys_axis, -2)[0, -1].astype(np.float64)

    query, key, value = (last_head(lib.to_host(each)) for each in (q, k, v))
    weights = np.exp(key @ query[-1] * 0.125)
    expected = weights @ value / weights.sum()
    return case_of(
        lib, lambda: attend(q, k, v), lambda result: np.allclose(last_head(result)[-1], expected, TOLERANCE)
    )


class Cases(dict[str, Any]):
    def __init__(self, lib: Library, **others: Callable[[int], Case]) -> None:
        super().__init__(others)
        self.product = functools.partial(product, lib)

    def __missing__(self, name: str) -> Callable[[int], Case]:
        kind, sides = name.split(":")
        return lambda _: self.product(kind, *map(int, sides.split("x")))


def serve_products(lib: Library, **others: Callable[[int], Case]) -> None:
    serve(Cases(lib, **others))
