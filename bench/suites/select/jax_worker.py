from cases import K, serve
from libraries import JAX

lib = JAX()
serve(lib, lib.jax.jit(lambda data: lib.jax.lax.top_k(data, K)), lib.jax.jit(lib.xp.median))
