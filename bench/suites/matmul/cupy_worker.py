import os

from arrays import CuPy
from cases import serve

# TF32 keeps only 10 bits of each factor. CuPy reads these when it is imported, which CuPy() does.
os.environ.update(CUPY_TF32="0", NVIDIA_TF32_OVERRIDE="0")

serve(CuPy())
