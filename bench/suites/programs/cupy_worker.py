from libraries import CuPy
from programs import serve_programs

serve_programs(CuPy())
