import gzip
import struct
import tracemalloc

import numpy as np
import pytest

from dlbook.data.idx import FILES, read_folder, read_idx
from tests.data.idx_files import encode, write_folder

GOOD = encode(np.arange(24).reshape(2, 3, 4))
PACKED = gzip.compress(GOOD)


@pytest.mark.parametrize("packed", [True, False])
def test_a_folder_is_read_exactly(tmp_path, packed):
    folder = tmp_path / "Übung 1"
    arrays = write_folder(folder, packed)
    for part, pixels, labels in zip(read_folder(folder), arrays[::2], arrays[1::2], strict=True):
        assert (part.x.dtype, part.y.dtype) == (np.float32, np.int64)
        np.testing.assert_allclose(part.x, pixels[:, None] / 255, rtol=1e-6)
        np.testing.assert_array_equal(part.y, labels)


@pytest.mark.parametrize("name", ["train-images-idx3-ubyte.gz", "train-images.idx3-ubyte"])
def test_an_unpacked_file_is_found_under_its_usual_names(tmp_path, name):
    write_folder(tmp_path, packed=False)
    (tmp_path / FILES[0]).rename(tmp_path / name)
    assert read_folder(tmp_path)[0].x.shape == (48, 1, 28, 28)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "does not start like"),
        (b"<html>Not found</html>", "does not start like"),
        (encode(np.arange(30)), "3 dimensions"),
        (GOOD[:10], "does not start like"),
        (GOOD[:-1], "announces 24 bytes, but it holds only 23"),
        (GOOD + b"\0", "holds more"),
        (PACKED[:-12], "ended before"),
        (PACKED[:-8] + bytes(4) + PACKED[-4:], "CRC"),
        (PACKED[:10] + b"\xff" * 20, "decompressing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_cause_and_remedy(tmp_path, content, cause):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(ValueError, match=f"bad is damaged.*{cause}.*fresh copy"):
        read_idx(tmp_path / "bad", 3)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_header_that_claims_too_much_allocates_nothing(tmp_path, pack):
    header = bytes([0, 0, 8, 3]) + struct.pack(">3I", 10**6, 28, 28)
    (tmp_path / "huge").write_bytes(pack(header + bytes(20_000_000)))
    tracemalloc.start()
    with pytest.raises(ValueError, match="announces 784,000,000 bytes"):
        read_idx(tmp_path / "huge", 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8_000_000


def test_missing_and_mismatched_files_are_named(tmp_path):
    write_folder(tmp_path, packed=False)
    (tmp_path / FILES[3]).write_bytes(encode(np.arange(7)))
    with pytest.raises(ValueError, match=r"10 images, but .* 7 labels"):
        read_folder(tmp_path)
    (tmp_path / FILES[3]).unlink()
    with pytest.raises(FileNotFoundError, match="has no t10k-labels"):
        read_folder(tmp_path)


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("layout", ["{dotted}{end}", "{name}/{dotted}{end}", "{name}/{name}{end}"])
def test_the_layouts_of_other_archives_are_read(tmp_path, packed, layout):
    arrays, end = write_folder(tmp_path / "usual", packed), ".gz" * packed
    for name in FILES:
        path = tmp_path / layout.format(name=name, dotted=name.replace("-idx", ".idx"), end=end)
        path.parent.mkdir(exist_ok=True)
        (tmp_path / "usual" / (name + end)).rename(path)
    np.testing.assert_allclose(read_folder(tmp_path)[1].x[:, 0], arrays[2] / 255, rtol=1e-6)


@pytest.mark.parametrize("folder", ["data/MNIST/raw", "data/MNIST", "data", "."])
def test_torchvisions_folder_is_found_from_above(tmp_path, folder):
    (tmp_path / "data/Other/raw").mkdir(parents=True)
    write_folder(tmp_path / "data/MNIST/raw", packed=True)
    arrays = write_folder(tmp_path / "data/MNIST/raw", packed=False)
    train, _ = read_folder(tmp_path / folder)
    np.testing.assert_allclose(train.x[:, 0], arrays[0] / 255, rtol=1e-6)


def test_of_two_data_sets_none_is_picked(tmp_path):
    write_folder(tmp_path / "MNIST/raw")
    write_folder(tmp_path / "FashionMNIST/raw")
    with pytest.raises(ValueError, match=r"name one: .*FashionMNIST.raw, .*MNIST.raw"):
        read_folder(tmp_path)
