import numpy as np
import pytest

from dlbook.data.dataset import Dataset, corrupt_labels, from_pixels, split, standardize

DATA = Dataset(np.arange(100.0)[:, None], np.arange(100))


def test_split_is_a_shuffled_partition_that_keeps_pairs():
    parts = split(DATA, [60, 30], np.random.default_rng(0))
    x, y = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    assert sorted(y) == list(range(100)) != list(y)
    np.testing.assert_array_equal(x[:, 0], y)


@pytest.mark.parametrize("sizes", [[101], [60, 41], [-1], [0.8]])
def test_split_refuses_impossible_sizes(sizes):
    with pytest.raises(ValueError, match="sizes"):
        split(DATA, sizes, np.random.default_rng(0))


def test_standardize_per_feature_equals_scikit_learn():
    from sklearn.preprocessing import StandardScaler

    x = np.random.default_rng(0).normal(3, [1, 5, 1], (50, 3))
    x[:30, 2] = 0.1
    _, test = standardize(Dataset(x[:30], ...), Dataset(x[30:], ...), per_feature=True)
    np.testing.assert_allclose(test.x, StandardScaler().fit(x[:30]).transform(x[30:]))


def test_standardize_keeps_float32():
    (data,) = standardize(Dataset(DATA.x.astype(np.float32), DATA.y))
    assert data.x.dtype == np.float32
    assert (data.x.mean(), data.x.std()) == pytest.approx((0, 1), abs=1e-6)


def test_exactly_the_share_of_labels_is_corrupted():
    data = Dataset(DATA.x, DATA.y % 3)
    noisy = corrupt_labels(data, 0.4, np.random.default_rng(0))
    assert (noisy.y != data.y).sum() == 40
    assert set(noisy.y) == {0, 1, 2}


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_pixels_come_out_with_channels_first(channels):
    last = np.random.default_rng(0).integers(256, size=(2, 6, 5, channels), dtype=np.uint8)
    first = np.stack([last[..., channel] for channel in range(channels)], axis=1)
    for pixels in (last, first):
        x, y = from_pixels(pixels, np.array([[7], [2]]))
        np.testing.assert_allclose(x, first / 255, rtol=1e-6)
        assert (x.dtype, y.tolist()) == (np.float32, [7, 2])


@pytest.mark.parametrize(
    ("pixels", "labels", "cause"),
    [
        (np.zeros((2, 784)), [0, 1], r"got \(2, 784\)"),
        (np.zeros((2, 8, 8, 8)), [0, 1], "1, 3 or 4 channels"),
        (np.zeros((2, 8, 8)), [0, 1, 2], "2 images need a label each"),
        (np.zeros((2, 8, 8)), np.eye(2), "a label each"),
        (np.zeros((2, 8, 8)), [0, 1.5], "whole numbers"),
        (np.full((2, 8, 8), 4095), [0, 1], "white=255, got 0 to 4095"),
        (np.full((2, 8, 8), np.nan), [0, 1], "nan"),
        (np.full((2, 8, 8), 0.5), [0, 1], "pass white=1"),
    ],
)
def test_pixels_that_would_be_misread_are_refused(pixels, labels, cause):
    with pytest.raises(ValueError, match=cause):
        from_pixels(pixels, np.array(labels))


def test_standardize_names_the_row_whose_nan_it_would_spread():
    with pytest.raises(ValueError, match="row 41 of the training inputs holds nan"):
        standardize(Dataset(np.where(DATA.x == 41, np.nan, DATA.x), DATA.y))
