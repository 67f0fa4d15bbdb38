"""PyOpenCL's radix sort, with its memory pool."""

import numpy as np
import worker
from arrays import PyOpenCL
from cases import is_sorted, random_keys
from pyopencl.algorithm import RadixSort
from worker import Case

library = PyOpenCL()


def sort(size: int) -> Case:
    given = random_keys(np, (size,))
    keys = library.arrays.to_device(library.queue, given, allocator=library.pool)
    sorter = RadixSort(library.queue.context, "uint *keys", key_expr="keys[i]", sort_arg_names=["keys"])
    return library.case(
        lambda: sorter(keys, allocator=library.pool)[0][0], lambda result: is_sorted(result.get(), given)
    )


worker.serve({"sort": sort})
