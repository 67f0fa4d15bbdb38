import numpy as np
from cases import serve

serve([np.copy], np.copy)
