"""PyTorch's stable argsort, with its caching allocator."""

import numpy as np
import torch
import worker
from arrays import Array, Library, Shape
from cases import argsort_floats


class PyTorch(Library):
    def random(self, shape: Shape) -> Array:
        return torch.rand(shape, device="cuda")

    def to_host(self, array: Array) -> np.ndarray:
        return array.cpu().numpy()

    def finish(self) -> None:
        torch.cuda.synchronize()


worker.serve(
    {"argsort_floats": lambda size: argsort_floats(PyTorch(), lambda keys: keys.argsort(stable=True), size)}
)
