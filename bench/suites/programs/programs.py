"""The programs of programs.lua, in the functions that NumPy and its likes have in common."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from libraries import Array, Library, NumPy
from worker import Case, serve

TOLERANCE = 1e-3
FEW = 8


class Program(NamedTuple):
    """`step` takes the library and the inputs, and gives a tuple. With several `steps`, that replaces the first inputs.

    `few` cuts the inputs down to what the start of the first result depends on.
    """

    step: Callable[..., tuple[Array, ...]]
    inputs: Callable[[Library, int], list[Array]]
    few: Callable[..., tuple[Array, ...]] = lambda *inputs: tuple(each[:FEW] for each in inputs)
    steps: int = 1


def expr(lib: Library, a: Array, b: Array, c: Array) -> tuple[Array]:
    return (a * b + 2 * lib.xp.sin(c) - a / (b + 1),)


def softmax(lib: Library, x: Array) -> tuple[Array]:
    e = lib.xp.exp(x - lib.xp.amax(x, -1, keepdims=True))
    return (e / e.sum(-1, keepdims=True),)


def layernorm(lib: Library, x: Array, g: Array, b: Array) -> tuple[Array]:
    d = x - x.mean(1, keepdims=True)
    return (d / lib.xp.sqrt((d * d).mean(1, keepdims=True) + 1e-5) * g + b,)


def jacobi(lib: Library, a: Array) -> tuple[Array]:
    return (lib.set_inner(a, 0.25 * (a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:])),)


def options(lib: Library, s: Array, k: Array, t: Array) -> tuple[Array, Array]:
    def cdf(x: Array) -> Array:
        return 0.5 + 0.5 * lib.erf(x * 0.70710678)

    v = 0.3 * lib.xp.sqrt(t)
    d1 = (lib.xp.log(s / k) + 0.065 * t) / v
    cash = k * lib.xp.exp(-0.02 * t)
    call = s * cdf(d1) - cash * cdf(d1 - v)
    return call, call - s + cash


def nbody(lib: Library, p: Array, m: Array, rows: int | None = None) -> tuple[Array]:
    d = p[None] - p[:rows, None]
    r = 1 / lib.xp.sqrt((d * d).sum(2, keepdims=True) + 0.01)
    return ((d * m * r * r * r).sum(1),)


def kmeans(lib: Library, x: Array, c: Array, is_reference: bool = False) -> tuple[Array]:
    xp = lib.xp
    if is_reference:  # The same labels, without 4 GiB of differences.
        exact = c.astype(np.float64)
        label = ((exact * exact).sum(1) - 2 * x @ exact.T).argmin(1)
    else:
        d = x[:, None] - c[None]
        label = (d * d).sum(2).argmin(1)
    counts = lib.add_at(xp.zeros_like(c[:, 0]), label, xp.ones_like(x[:, 0]))
    return (lib.add_at(xp.zeros_like(c), label, x) / counts[:, None],)


def mlp(lib: Library, w1: Array, b1: Array, w2: Array, b2: Array, x: Array, y: Array) -> tuple[Array, ...]:
    h = lib.xp.clip(x @ w1 + b1, 0, None)
    g = (softmax(lib, h @ w2 + b2)[0] - y) / 128
    gh = g @ w2.T * (h > 0)
    return w1 - 1e-4 * (x.T @ gh), b1 - 1e-4 * gh.sum(0), w2 - 1e-4 * (h.T @ g), b2 - 1e-4 * g.sum(0)


def attention(lib: Library, q: Array, k: Array, v: Array) -> tuple[Array]:
    return (softmax(lib, q @ k.swapaxes(1, 2) * 0.125)[0] @ v,)


def blur(_: Library, a: Array) -> tuple[Array]:
    n, m = a.shape[0] - 4, a.shape[1] - 4
    return (sum(a[i : i + n, j : j + m] * ((i + 1) * (j + 1) / 225) for i in range(5) for j in range(5)),)


def gather(_: Library, rows: Array, at: Array) -> tuple[Array]:
    return ((rows[at] * 2).sum(1),)


def side(length: int, shrink: int) -> int:
    return int(length / math.sqrt(shrink))


def mlp_inputs(lib: Library, _: int) -> list[Array]:
    u = lib.uniform
    return [u(784, 256) * 0.01, u(256), u(256, 10) * 0.01, u(10), u(128, 784), u(128, 10)]


PROGRAMS = {
    "expr": Program(expr, lambda lib, s: [lib.uniform(2**28 // s) for _ in "abc"]),
    "softmax": Program(softmax, lambda lib, s: [lib.uniform(65536 // s, 1024)]),
    "layernorm": Program(
        layernorm,
        lambda lib, s: [lib.uniform(65536 // s, 1024), lib.uniform(1024), lib.uniform(1024)],
        lambda x, g, b: (x[:FEW], g, b),
    ),
    "jacobi_large": Program(jacobi, lambda lib, s: [lib.uniform(side(8192, s), side(8192, s))], steps=10),
    "jacobi_small": Program(jacobi, lambda lib, _: [lib.uniform(256, 256)], steps=200),
    "options": Program(options, lambda lib, s: [lib.uniform(2**26 // s) + 1 for _ in "skt"]),
    "nbody": Program(
        nbody,
        lambda lib, s: [lib.uniform(side(8192, s), 3), lib.uniform(1, side(8192, s), 1)],
        lambda p, m: (p, m, FEW),
    ),
    "kmeans": Program(
        kmeans, lambda lib, s: [lib.uniform(2**20 // s, 16), lib.uniform(64, 16)], lambda x, c: (x, c, True)
    ),
    "mlp": Program(mlp, mlp_inputs, lambda *inputs: inputs, steps=20),
    "attention": Program(
        attention,
        lambda lib, s: [lib.uniform(64 // s, 1024, 64) for _ in "qkv"],
        lambda q, k, v: (q[:2], k[:2], v[:2]),
    ),
    "blur": Program(blur, lambda lib, s: [lib.uniform(side(4096, s), side(4096, s), 3)]),
    "gather": Program(
        gather,
        lambda lib, s: [lib.uniform(50000, 256), lib.integers(50000, 2**18 // s)],
        lambda rows, at: (rows, at[:FEW]),
    ),
}


def case_of(lib: Library, program: Program, shrink: int) -> Case:
    step, inputs = lib.compile(program.step), program.inputs(lib, shrink)
    lib.finish(inputs)

    def run(repeats: int) -> None:
        for _ in range(repeats * program.steps):
            results = step(*inputs)
            if program.steps > 1:
                inputs[: len(results)] = results
        lib.finish(results)

    def check(_: int) -> bool:
        """Compares the start of a result with NumPy's. Its last row may be an edge of the inputs that were cut."""
        few = [lib.to_host(each) if hasattr(each, "shape") else each for each in program.few(*inputs)]
        expected = program.step(NumPy(), *few)[0][:-1]
        found = lib.to_host(step(*inputs)[0][: len(expected)])
        return bool(abs(found - expected).max() <= TOLERANCE * abs(expected).max())

    return Case(run, check)


def serve_programs(lib: Library, **others: Callable[[int], Case]) -> None:
    cases: dict[str, Any] = {name: lambda s, p=p: case_of(lib, p, s) for name, p in PROGRAMS.items()} | others
    serve({f"{mode}/{name}": case for name, case in cases.items() for mode in ("compiled", "eager")})
