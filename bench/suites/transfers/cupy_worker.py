import cupy
import numpy as np
from arrays import CuPy
from cases import serve

library = CuPy()


def by_asarray(data: np.ndarray) -> cupy.ndarray:
    """Goes through CuPy's pool of pinned memory."""
    array = cupy.asarray(data)
    library.finish()
    return array


def by_set(data: np.ndarray) -> cupy.ndarray:
    """Leaves the staging to the driver."""
    array = cupy.empty(data.shape, data.dtype)
    array.set(data)
    library.finish()
    return array


serve([by_asarray, by_set], library.to_host)
