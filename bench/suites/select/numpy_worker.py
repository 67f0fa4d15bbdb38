from cases import serve, topk_by_partition
from libraries import NumPy

lib = NumPy()
serve(lib, topk_by_partition, lib.xp.median)
