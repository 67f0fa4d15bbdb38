"""The twin of gpt2.lua, with PyTorch's own kernels. Compiled, it has fixed shapes and runs as a CUDA graph."""

from __future__ import annotations

import math

import torch
import torch.nn.functional as F
from torch import Tensor
from worker import Case

LAYERS, HEADS, HEAD, WIDTH, WORDS = 12, 12, 64, 768, 50257


def static(tensor: Tensor) -> Tensor:
    torch._dynamo.mark_static_address(tensor)
    return tensor


def weights(*shape: int) -> Tensor:
    return static(torch.randn(*shape, device="cuda") * 0.02)


def norm() -> tuple[Tensor, Tensor]:
    return static(torch.ones(WIDTH, device="cuda")), static(torch.zeros(WIDTH, device="cuda"))


def dense(inputs: int, outputs: int) -> tuple[Tensor, Tensor]:
    return weights(inputs, outputs), weights(outputs)


def normalize(x: Tensor, p: tuple[Tensor, Tensor]) -> Tensor:
    return F.layer_norm(x, (WIDTH,), *p)


def linear(x: Tensor, p: tuple[Tensor, Tensor]) -> Tensor:
    return torch.addmm(p[1], x, p[0])


def case_of(length: int, is_compiled: bool) -> Case:
    torch.manual_seed(1)
    words, places, last = weights(WORDS, WIDTH), weights(1024, WIDTH), norm()
    positions = static(torch.arange(length, device="cuda"))
    layers = [
        (norm(), dense(WIDTH, 3 * WIDTH), dense(WIDTH, WIDTH), norm(), dense(WIDTH, 4 * WIDTH), dense(4 * WIDTH, WIDTH))
        + tuple(static(torch.zeros(HEADS, length, HEAD, device="cuda")) for _ in "kv")
        for _ in range(LAYERS)
    ]

    def next_token(token: Tensor | int, t: Tensor | int) -> Tensor:
        x = (words[token] + places[t]).view(1, WIDTH)
        for ln1, qkv, proj, ln2, fc, out, k, v in layers:
            at = slice(t, t + 1) if isinstance(t, int) else t
            q, k[:, at], v[:, at] = linear(normalize(x, ln1), qkv).view(3, HEADS, 1, HEAD)
            if isinstance(t, int):
                scores, v = q @ k[:, : t + 1].transpose(1, 2) / math.sqrt(HEAD), v[:, : t + 1]
            else:
                scores = torch.where(positions <= t, q @ k.transpose(1, 2) / math.sqrt(HEAD), -math.inf)
            x = x + linear((scores.softmax(-1) @ v).view(1, WIDTH), proj)
            x = x + linear(F.gelu(linear(normalize(x, ln2), fc), approximate="tanh"), out)
        return (words @ normalize(x, last)[0]).argmax()[None]

    compiled = torch.compile(next_token, mode="reduce-overhead", fullgraph=True)

    def decode_compiled() -> list[int]:
        token, found = torch.zeros(1, dtype=torch.long, device="cuda"), []
        for t in range(length):
            token = compiled(token, positions[t : t + 1].clone()).clone()
            found.append(int(token.item()))
        return found

    def decode_eagerly() -> list[int]:
        found = [0]
        for t in range(length):
            found.append(int(next_token(found[-1], t).item()))
        return found[1:]

    tokens: list[int] = []

    def run(_: int) -> None:
        tokens[:] = decode_compiled() if is_compiled else decode_eagerly()

    torch.cuda.synchronize()
    return Case(run, lambda _: tokens == decode_eagerly())
