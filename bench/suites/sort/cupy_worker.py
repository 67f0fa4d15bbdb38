import cupy
from arrays import CuPy
from cases import serve

serve(CuPy(), cupy)
