from arrays import PyOpenCL
from cases import serve
from pyopencl.array import cumsum

serve(PyOpenCL(), cumsum)
