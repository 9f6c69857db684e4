"""Which operand gives way when two number types meet.

NumPy widens float32 to float64 when it meets an array of integers or a float64 scalar, and all
that follows takes twice the memory. PyTorch does not, and this is its rule.
"""

import numpy as np


def gives_way(constant: np.ndarray, other: np.ndarray, is_tensor: bool) -> bool:
    """Tell whether a constant adopts the floating-point type of the other operand.

    Integers do, and so does a single number, unless both are tensors of a single number.

    >>> gives_way(np.array(2.0), np.ones(3, np.float32), is_tensor=True)
    True
    """
    if constant.dtype == other.dtype or other.dtype.kind != "f":
        return False
    return constant.dtype.kind != "f" or (constant.ndim == 0 and (other.ndim > 0 or not is_tensor))
