"""JAX's stable argsort. Its indices have 4 bytes, where the others' have 8."""

import os

import jax
import numpy as np
import worker
from arrays import Array, Library, Shape
from cases import argsort_floats

# The contestants share the device.
os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE="false")


class JAX(Library):
    def random(self, shape: Shape) -> Array:
        return jax.random.uniform(jax.random.key(1), shape)

    def to_host(self, array: Array) -> np.ndarray:
        return np.asarray(array)

    def finish(self) -> None:
        jax.block_until_ready(jax.live_arrays())


worker.serve(
    {"argsort_floats": lambda size: argsort_floats(JAX(), lambda keys: keys.argsort(stable=True), size)}
)
