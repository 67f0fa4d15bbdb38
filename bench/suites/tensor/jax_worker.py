from functools import partial

from cases import attention, serve_products
from libraries import JAX

lib = JAX()
lib.jax.config.update("jax_enable_x64", True)
lib.jax.config.update("jax_default_matmul_precision", None)
attend = lib.jax.jit(partial(lib.jax.nn.dot_product_attention, implementation="cudnn"))

serve_products(lib, attention=lambda _: attention(lib, attend, (1, 1024, 64, 64), keys_axis=1))
