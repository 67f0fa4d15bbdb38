from libraries import JAX
from programs import serve_programs

serve_programs(JAX())
