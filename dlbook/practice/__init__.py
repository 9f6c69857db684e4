"""The reader's own work: labs and their grader, drills, and plots. Needs NumPy alone.

>>> import numpy as np
>>> bool(grade("softmax", lambda z: np.exp(z) / np.exp(z).sum()))
False
"""

from dlbook.practice import plot
from dlbook.practice.drill import Answer, Variant
from dlbook.practice.grader import grade
from dlbook.practice.lab import Lab
from dlbook.practice.own import mine, whose

__all__ = ["Answer", "Lab", "Variant", "grade", "mine", "plot", "whose"]
