"""Write small IDX files for tests."""

import gzip
import struct

import numpy as np

from dlbook.data.idx import FILES


def encode(array):
    header = bytes([0, 0, 8, array.ndim]) + struct.pack(f">{array.ndim}I", *array.shape)
    return header + array.astype(np.uint8).tobytes()


def write_folder(folder, packed=True, train=48, test=10, size=28, classes=10):
    """Write the four files of a data set of noise, and return their arrays."""
    rng, arrays = np.random.default_rng(0), []
    for count in (train, test):
        arrays += [rng.integers(256, size=(count, size, size)), np.arange(count) % classes]
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in zip(FILES, arrays, strict=True):
        content = gzip.compress(encode(array)) if packed else encode(array)
        (folder / (f"{name}.gz" if packed else name)).write_bytes(content)
    return arrays
