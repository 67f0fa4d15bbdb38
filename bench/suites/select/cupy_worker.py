from cases import serve, topk_by_partition
from libraries import CuPy

lib = CuPy()
serve(lib, topk_by_partition, lib.xp.median)
