"""Vectors, one to a row. Import it for type checking only: numpy slows every start."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
