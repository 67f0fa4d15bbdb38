from arrays import PyOpenCL
from cases import serve

serve(PyOpenCL())
