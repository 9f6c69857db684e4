import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from dlbook.chapters.toolbox.labs import SOFTMAX, softmax
from dlbook.notebook import check_lab, drill
from dlbook.notebook.record import CheckError
from dlbook.practice import Answer, Variant, grade, mine

TEXT = "<<wrong || falsch>>"


def by_torch(z):
    return torch.softmax(torch.tensor(z), -1)


def in_place(z):
    z -= z.max(-1, keepdims=True)
    return np.exp(z) / np.exp(z).sum(-1, keepdims=True)


@pytest.mark.parametrize(
    "function",
    [by_torch, in_place, lambda z: softmax(z).tolist(), lambda z: softmax(z).astype("float32")],
)
def test_right_solutions_pass_and_become_hers(function):
    assert grade("softmax", function)
    assert mine("softmax") is function


@pytest.mark.parametrize(
    ("function", "feedback"),
    [
        (lambda z: None, "returns nothing"),
        (lambda z: np.exp(z) / np.exp(z).sum(-1, keepdims=True), "overflows"),
        (lambda z: softmax(z)[None], "# shape (1, 3)"),
        (lambda z: softmax(z).round(3), "z = [1., 2., 4.]"),
        (lambda z: z * np.nan, "nan"),
        (lambda z: "text", "'text'"),
        (lambda z: (softmax(z), z), "Not yet"),
        (lambda z: z[5], "IndexError"),
        (lambda: 0, "TypeError"),
    ],
)
def test_wrong_solutions_fail_with_feedback(function, feedback):
    found = grade("softmax", function)
    assert not found and feedback in str(found) and "<<" not in str(found)


def test_the_statistics_of_a_random_result_are_named():
    assert "variance: 1." in str(
        grade("he_init", lambda shape, rng: rng.choice([-1.2, 1.2], shape))
    )


def test_bad_calls_name_their_cause():
    with pytest.raises(ValueError, match=r"choose from .*softmax"):
        grade("sofmax", softmax)
    with pytest.raises(TypeError, match="the function itself"):
        grade("softmax", np.ones(3))


def test_every_lab_needs_numpy_alone():
    code = """import sys, pathlib, importlib
from dlbook.practice import lab
for path in lab.CHAPTERS.glob("*/labs.py"):
    importlib.import_module(f"dlbook.chapters.{path.parent.name}.labs")
assert not {"torch", "scipy", "matplotlib", "babel", "PIL"} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("changes", "pytorch", "cause"),
    [
        ({}, lambda z: by_torch(-z), "rejects PyTorch"),
        (dict(alternative=np.exp), by_torch, "rejects the alternative"),
        (dict(alternative=softmax), by_torch, "another function"),
        (dict(cases=lambda rng: [(np.array([1.0, 2.0]),)]), by_torch, "does not name the mistake"),
        (dict(mistakes={TEXT: np.exp}), by_torch, "knows 4 mistakes"),
    ],
)
def test_a_weak_grader_stops_the_build(changes, pytorch, cause):
    check_lab(SOFTMAX, by_torch)
    with pytest.raises(CheckError, match=cause):
        check_lab(replace(SOFTMAX, **changes), pytorch)


@pytest.mark.parametrize(
    ("choices", "answer", "cause"),
    [
        (99, lambda x: Answer(2 * x, x + x + (x > 80), wrong={TEXT: x}), "reference gives"),
        (19, lambda x: Answer(2 * x, x + x, wrong={TEXT: x}), "20 different variants"),
        (99, lambda x: Answer(1, 1, wrong={TEXT: x}), "five different results"),
        (99, lambda x: Answer(x / 3, x / 3, wrong={TEXT: x}), "give it `decimals`"),
        (99, lambda x: Answer(x, x), "a typical wrong answer"),
        (99, lambda x: Answer(x, x, 1, wrong={TEXT: x + 0.01}), "differ from the right one"),
    ],
)
def test_a_weak_drill_stops_the_build(choices, answer, cause):
    def draw(rng):
        x = rng.integers(choices)
        return Variant(dict(x=x), dict(y=answer(x)))

    with pytest.raises(CheckError, match=cause):
        drill("test", draw)


def test_a_missing_return_in_some_cases_is_named():
    def first_stop(losses, patience):
        for epoch in range(1, len(losses) + 1):
            if epoch - (best := np.argmin(losses[:epoch]) + 1) == patience:
                return best, epoch

    assert "nothing if the list ends" in grade("stopping_epoch", first_stop).feedback


def test_an_array_that_a_case_passes_twice_may_change_in_place():
    def step(w, g, mu, v, t, lr, alpha, beta, eps, lam):
        mu += (1 - alpha) * (g - mu)
        v += (1 - beta) * (g**2 - v)
        w -= lr * (lam * w + mu / (1 - alpha**t) / (np.sqrt(v / (1 - beta**t)) + eps))
        return w, mu, v

    assert grade("adamw_step", step)
