from libraries import NumPy
from programs import serve_programs

serve_programs(NumPy())
