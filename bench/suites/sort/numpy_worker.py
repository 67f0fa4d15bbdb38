import numpy
from arrays import NumPy
from cases import serve

serve(NumPy(), numpy)
