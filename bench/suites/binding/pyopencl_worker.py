"""The binding's rows in PyOpenCL, by its fastest documented paths. It makes an event for every command."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray
from worker import Case, opencl_queue, serve

KERNELS = Path(__file__).with_name("kernels.cl")

queue = opencl_queue()
context = queue.context
random = np.random.default_rng(1)


def build_kernel() -> cl.Kernel:
    return cl.Kernel(cl.Program(context, KERNELS.read_text()).build(), "accumulate")


def typed_kernel() -> cl.Kernel:
    kernel = build_kernel()
    kernel.set_scalar_arg_dtypes([None, None, np.uint32, np.float32])
    return kernel


def to_device(values: NDArray[np.generic]) -> cl.Buffer:
    return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)


def holds(buffer: cl.Buffer, expected: NDArray[np.generic]) -> bool:
    found = np.empty_like(expected)
    cl.enqueue_copy(queue, found, buffer)
    return np.array_equal(found, expected)


class Accumulators:
    """Launch `i` uses pair `i % 2` of the buffers, with step `i` and weight `i + 0.5`."""

    def __init__(self, size: int) -> None:
        self.values = random.integers(256, size=(2, size), dtype=np.uint32)
        self.inputs = [to_device(row) for row in self.values]
        self.totals = [to_device(np.zeros_like(row)) for row in self.values]

    def check(self, repeats: int, same: bool = False) -> bool:
        expected = np.zeros_like(self.values)
        for i in [1] * repeats if same else range(1, repeats + 1):
            expected[i % 2] += self.values[i % 2] + 2 * i
        return all(map(holds, self.totals, expected))


def launch(size: int, grouped: bool = False) -> Case:
    kernel, data = typed_kernel(), Accumulators(size)
    items, totals, inputs = (size,), data.totals, data.inputs
    group = items if grouped else None

    def run(repeats: int) -> None:
        for i in range(1, repeats + 1):
            kernel(queue, items, group, totals[i % 2], inputs[i % 2], i, i + 0.5)
        queue.finish()

    return Case(run, data.check)


def launch_same(size: int) -> Case:
    kernel, data, items = typed_kernel(), Accumulators(size), (size,)

    def run(repeats: int) -> None:
        enqueue = cl.enqueue_nd_range_kernel
        kernel.set_args(data.totals[1], data.inputs[1], 1, 1.5)
        for _ in range(repeats):
            enqueue(queue, kernel, items, None)
        queue.finish()

    return Case(run, lambda repeats: data.check(repeats, same=True))


def wait_event(size: int) -> Case:
    kernel, data = typed_kernel(), Accumulators(size)
    items, totals, inputs = (size,), data.totals, data.inputs

    def run(repeats: int) -> None:
        for i in range(1, repeats + 1):
            kernel(queue, items, None, totals[i % 2], inputs[i % 2], i, i + 0.5).wait()

    return Case(run, data.check)


def wait_finish(size: int) -> Case:
    kernel, data = typed_kernel(), Accumulators(size)
    items, totals, inputs = (size,), data.totals, data.inputs

    def run(repeats: int) -> None:
        for i in range(1, repeats + 1):
            kernel(queue, items, None, totals[i % 2], inputs[i % 2], i, i + 0.5)
            queue.finish()

    return Case(run, data.check)


def pinned_bytes(size: int) -> NDArray[np.uint8]:
    backing = cl.Buffer(context, cl.mem_flags.ALLOC_HOST_PTR, size)
    access = cl.map_flags.READ | cl.map_flags.WRITE
    pinned, _ = cl.enqueue_map_buffer(queue, backing, access, 0, (size,), np.uint8)
    pinned[:] = 0
    return pinned


def copies(destination: object, source: object) -> Callable[[int], None]:
    def run(repeats: int) -> None:
        for _ in range(repeats):
            cl.enqueue_copy(queue, destination, source)
        queue.finish()

    return run


def upload(size: int) -> Case:
    original = np.frombuffer(random.bytes(size), np.uint8)
    pinned, buffer = pinned_bytes(size), cl.Buffer(context, cl.mem_flags.READ_WRITE, size)
    pinned[:] = original
    return Case(copies(buffer, pinned), lambda _: holds(buffer, original))


def download(size: int) -> Case:
    original = np.frombuffer(random.bytes(size), np.uint8)
    pinned, buffer = pinned_bytes(size), cl.Buffer(context, cl.mem_flags.READ_WRITE, size)
    cl.enqueue_copy(queue, buffer, original)
    return Case(copies(pinned, buffer), lambda _: np.array_equal(pinned, original))


def build(size: int) -> Case:
    kernels: list[cl.Kernel] = []

    def run(_: int) -> None:
        kernels.append(build_kernel())

    def check(_: int) -> bool:
        data = Accumulators(size)
        kernels[0](queue, (size,), None, data.totals[1], data.inputs[1], np.uint32(1), np.float32(1.5))
        return data.check(1)

    return Case(run, check)


serve(
    {
        "launch": launch,
        "launch_group": lambda size: launch(size, grouped=True),
        "launch_same": launch_same,
        "launch_event": launch,
        "wait_event": wait_event,
        "wait_finish": wait_finish,
        "upload": upload,
        "download": download,
        "build": build,
    }
)
