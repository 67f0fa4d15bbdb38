"""The rows, for any library. Each makes a fresh result, from or in ordinary host memory."""

from __future__ import annotations

import timeit
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import worker
from worker import Case

Move = Callable[[Any], Any]


def case(move: Move, source: Any, check: Callable[[Any], bool]) -> Case:
    result = None

    def run(repeats: int) -> None:
        nonlocal result
        for _ in range(repeats):
            result = move(source)

    return Case(run, lambda _: check(result))


def serve(uploads: Sequence[Move], download: Move) -> None:
    """Each move ends before it returns. Of several ways to upload, a row takes the fastest."""

    def random(size: int) -> np.ndarray:
        return np.random.default_rng(1).random(size, np.float32)

    def upload_case(size: int) -> Case:
        data = random(size)
        fastest = min(uploads, key=lambda move: min(timeit.repeat(partial(move, data), number=1, repeat=3)))
        return case(fastest, data, lambda result: np.array_equal(download(result), data))

    def download_case(size: int) -> Case:
        data = random(size)
        return case(download, uploads[0](data), lambda result: np.array_equal(result, data))

    worker.serve({"upload": upload_case, "download": download_case})
