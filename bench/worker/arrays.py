"""What the Python peers share in the suites about Arrays: one face for three libraries, and checks."""

from __future__ import annotations

import itertools
import math
import os
import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from worker import Case, opencl_queue

Array = Any
Shape = tuple[int, ...]

RUN = 4096
SAMPLES = 64
TOLERANCE = 1e-4


def close(found: float, expected: float) -> bool:
    return math.isclose(found, expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def sampled(length: int, holds: Callable[[int], bool], samples: int = SAMPLES) -> bool:
    """Whether something holds at both ends, and at random places."""
    return all(map(holds, [0, length - 1, *random.choices(range(length), k=samples)]))


class Library(ABC):
    sin: Callable[[Array], Array]

    @abstractmethod
    def random(self, shape: Shape) -> Array:
        """Floats, uniform in [0, 1), made on the device."""

    @abstractmethod
    def to_host(self, array: Array) -> np.ndarray: ...

    @abstractmethod
    def finish(self) -> None: ...

    def sum(self, array: Array) -> float:
        """The library's own sum, brought to the host as luacl's is."""
        return float(array.sum())

    def partial_sums(self, array: Array) -> Array:
        return array.reshape(-1, RUN).sum(axis=1)

    def total(self, array: Array) -> float:
        """The sum, found another way."""
        return float(self.to_host(self.partial_sums(array)).sum(dtype=np.float64))

    def element(self, array: Array, *index: int) -> float:
        return float(self.to_host(array[index]))

    def random_square(self, size: int) -> Array:
        return self.random((math.isqrt(size),) * 2)

    def case(self, work: Callable[[], Any], check: Callable[[Any], bool]) -> Case:
        result = None

        def run(repeats: int) -> None:
            nonlocal result
            for _ in range(repeats):
                result = work()
            self.finish()

        self.finish()
        return Case(run, lambda _: check(result))


class NumPy(Library):
    def __init__(self) -> None:
        self.sin = np.sin
        self.generator = np.random.default_rng(1)

    def random(self, shape: Shape) -> Array:
        return self.generator.random(shape, dtype=np.float32)

    def to_host(self, array: Array) -> np.ndarray:
        return np.asarray(array)

    def finish(self) -> None:
        pass


class CuPy(Library):
    """Its memory pool is on by default."""

    def __init__(self) -> None:
        import cupy

        runtime = cupy.cuda.runtime
        names = [runtime.getDeviceProperties(i)["name"].decode() for i in range(runtime.getDeviceCount())]
        wanted = os.environ["BENCH_DEVICE_NAME"].strip()
        if wanted not in names:
            raise LookupError(f"CuPy has no device named {wanted}, only {names}")
        self.device = cupy.cuda.Device(names.index(wanted))
        self.device.use()
        self.sin = cupy.sin
        self.generator = cupy.random.default_rng(1)

    def random(self, shape: Shape) -> Array:
        return self.generator.random(shape, dtype=np.float32)

    def to_host(self, array: Array) -> np.ndarray:
        return array.get()

    def finish(self) -> None:
        self.device.synchronize()


class PyOpenCL(Library):
    """Every array, and so every result, comes from its memory pool."""

    def __init__(self) -> None:
        import pyopencl as cl
        from pyopencl import array, clmath, tools

        self.queue = opencl_queue()
        self.pool = tools.MemoryPool(tools.ImmediateAllocator(self.queue))
        self.arrays = array
        self.sin = clmath.sin
        program = cl.Program(self.queue.context, Path(__file__).with_suffix(".cl").read_text()).build()
        self.kernels = {kernel.function_name: kernel for kernel in program.all_kernels()}
        self.seeds = itertools.count(1)

    def empty(self, shape: Shape) -> Array:
        return self.arrays.empty(self.queue, shape, np.float32, allocator=self.pool)

    def random(self, shape: Shape) -> Array:
        array = self.empty(shape)
        self.kernels["fill_random"](self.queue, (array.size,), None, array.data, np.uint32(next(self.seeds)))
        return array

    def to_host(self, array: Array) -> np.ndarray:
        return array.get()

    def finish(self) -> None:
        self.queue.finish()

    def sum(self, array: Array) -> float:
        return float(self.arrays.sum(array).get())

    def partial_sums(self, array: Array) -> Array:
        sums = self.empty((array.size // RUN,))
        self.kernels["partial_sums"](self.queue, sums.shape, None, sums.data, array.data, np.uint32(RUN))
        return sums
