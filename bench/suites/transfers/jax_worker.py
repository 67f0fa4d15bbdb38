import os

import numpy as np
from cases import serve

# The contestants share the device.
os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE="false")
import jax

# An array remembers its host copy, so each download is of a new one. That takes a copy on the device.
serve([lambda data: jax.device_put(data).block_until_ready()], lambda array: np.asarray(array.copy()))
