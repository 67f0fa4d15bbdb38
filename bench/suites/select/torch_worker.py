"""PyTorch's median is the lower of the two in the middle, so it finds one element where the others find two."""

from cases import K, serve
from libraries import PyTorch

lib = PyTorch(compiles=False)
serve(lib, lambda data: data.topk(K), lib.xp.median)
