from cases import serve_products
from libraries import CuPy

serve_products(CuPy(tf32=True))
