import numpy as np
import pytest
import torch

from dlbook.experiments.recipes import RECIPES, load_splits, train
from dlbook.pytorch.evaluation import evaluate


@pytest.fixture(scope="module")
def data():
    return load_splits()


def test_no_image_is_in_two_splits(data):
    assert len({image.tobytes() for part in data for image in part.x}) == 5000
    assert [len(part.x) for part in data] == [3667, 333, 1000]


@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_trains_without_a_test_set(data, device, name):
    few = data.train.take(slice(16))
    recipe = RECIPES[name]._replace(epochs=5)
    _, history = train(recipe, data._make([few, few, None]), seed=0, device=device)
    assert np.isfinite(history.validation_loss).all()
    assert history.train_loss[-1] < history.train_loss[0]


@pytest.mark.parametrize("name", RECIPES)
def test_a_seed_repeats_a_run_to_the_last_bit(data, device, name):
    recipe = RECIPES[name]._replace(epochs=1, batch_size=32)
    few = data._make(part.take(slice(192)) for part in data)
    first, second = (train(recipe, few, seed=1, device=device)[0].state_dict() for _ in range(2))
    torch.testing.assert_close(first, second, rtol=0, atol=0)


@pytest.mark.slow
@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_learns_the_embedded_digits(data, device, name):
    model, _ = train(RECIPES[name], data, seed=0, device=device)
    assert evaluate(model, data.test).error < 0.1
