"""What exists only for speed. No idea of the book lives here, and a first reading can skip it.

* :mod:`.layout` orders numbers in memory so that NumPy works on long runs of them.
* :mod:`.products` turns a convolution and its gradients into matrix products.
* :mod:`.normal` looks GELU's distribution function up in a table.
* :mod:`.dtypes` keeps float32, which is half as much to move, from widening to float64.

Importing the library also allocates one block of memory, never touches it and releases it. Linux's
allocator keeps free memory of up to twice the largest block (under 32 MiB) that it has seen
released. Without the block, each training step would return its arrays to the system and fetch
them again page by page, and take nearly twice as long.
"""

import numpy as np

np.empty(31 * 2**20, np.uint8)
