"""Measure the accuracy and speed of ``dlbook train`` beside the usual tutorial code.

Run ``python -m tests.benchmarks.training --mnist FOLDER --fashion FOLDER [--device D]``.
It prints Markdown; ``training.md`` explains the method.
"""

import argparse
import os
import platform
import sys
import time
from functools import partial

import numpy as np
import torch
from PIL import Image
from torch.nn import functional as F

from dlbook.experiments.recipes import RECIPES, load_splits, train
from dlbook.pytorch.acceleration import fused_adamw
from dlbook.pytorch.augmentation import Augment
from dlbook.pytorch.devices import require_device
from dlbook.pytorch.evaluation import evaluate
from dlbook.pytorch.summary import count_parameters
from dlbook.pytorch.training import fit

RECIPE = RECIPES["lenet5_bn"]
ONE_EPOCH = RECIPE._replace(epochs=1)
AUGMENT = Augment(shift=2, rotate=10, scale=0.1)
WORKERS = 4 if (os.cpu_count() or 1) > 4 else 0  # the tutorial loop's, if there are cores to spare


class PerImage(torch.utils.data.Dataset):
    """Serve images as torchvision's MNIST does: each through PIL and a list of transforms."""

    def __init__(self, data, *transforms):
        self.pixels = torch.from_numpy(np.rint(255 * data.x[:, 0]).astype(np.uint8))
        self.labels, self.transforms = torch.from_numpy(data.y), transforms

    def __len__(self):
        return len(self.labels)

    def __getitem__(self, index):
        image = Image.fromarray(self.pixels[index].numpy())
        for transform in self.transforms:
            image = transform(image)
        return image, int(self.labels[index])


def to_tensor(image):
    return torch.from_numpy(np.array(image))[None].float().div(255)


def normalize(image):
    return (image - 0.1307) / 0.3081


def random_affine(rng, image):
    angle, zoom, right, down = rng.uniform(-1, 1, 4)
    angle, scale = np.radians(AUGMENT.rotate * angle), 1 + AUGMENT.scale * zoom
    cos, sin = np.cos(angle) / scale, np.sin(angle) / scale
    x, y = 14 + AUGMENT.shift * right, 14 + AUGMENT.shift * down
    inverse = (cos, -sin, 14 - cos * x + sin * y, sin, cos, 14 - sin * x - cos * y)
    return image.transform(image.size, Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR)


def tutorial_epoch(data, device, *transforms, workers=0):
    """Train for an epoch as tutorials do, and return the seconds that it took."""
    model = RECIPE.build().to(device)
    images = PerImage(data, *transforms, to_tensor, normalize)
    optimizer = torch.optim.AdamW(model.parameters())
    options = dict(num_workers=workers, persistent_workers=workers > 0, drop_last=True)
    loader = torch.utils.data.DataLoader(images, RECIPE.batch_size, shuffle=True, **options)
    iter(loader)  # starts the workers
    start = time.perf_counter()
    for x, y in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(x.to(device)), y.to(device))
        loss.backward()
        optimizer.step()
        loss.item()
    return time.perf_counter() - start


def our_run(recipe, data, device, seed=0, augment=None):
    """Return the test error, the seconds from building the model on, and the history."""
    start = time.perf_counter()
    model, history = train(recipe, data, seed=seed, device=device, augment=augment)
    seconds = time.perf_counter() - start
    return evaluate(model, data.test).error, seconds, history


def first(count, data):
    return data._replace(train=data.train.take(slice(count)))


def mnist_rows(data, device):
    for seed in range(5):
        error, seconds, _ = our_run(RECIPE, data, device, seed)
        measured = f"{error:.2%} in {seconds:.1f} s"
        yield f"MNIST test error, seed {seed}", measured, "under 0.95%", error < 0.0095
    if device.type == "cuda":
        error, seconds, _ = our_run(RECIPE._replace(epochs=2), data, device)
        measured, holds = f"{error:.2%} in {seconds:.2f} s", error < 0.0095 and seconds < 1
        yield "MNIST test error, `--epochs 2`", measured, "aim: under 0.95% in 1 s", holds


def fashion_rows(data, device):
    error, seconds, _ = our_run(ONE_EPOCH, data, device)
    yield "Fashion-MNIST, `--epochs 1`", f"{1 - error:.1%} in {seconds:.2f} s", "", None
    error, seconds, _ = our_run(RECIPE, data, device)
    measured = f"{1 - error:.1%} in {seconds:.1f} s"
    yield "Fashion-MNIST, default settings", measured, "at least 91%", error <= 0.09


def epoch_rows(data, device):
    factor, target = (2, "at least 2×") if device.type == "cpu" else (10, "aim: 10×")
    by_image = partial(random_affine, np.random.default_rng(0))
    for name, augment, transforms in (("plain", None, []), ("augmented", AUGMENT, [by_image])):
        _, seconds, _ = our_run(ONE_EPOCH, data, device, augment=augment)
        for workers in sorted({0, WORKERS}):
            baseline = tutorial_epoch(data.train, device, *transforms, workers=workers)
            measured = f"{seconds:.2f} s against {baseline:.2f} s: {baseline / seconds:.1f}×"
            rival = "the tutorial loop" + (f" with {workers} workers" if workers else "")
            yield (
                f"One {name} epoch against {rival}",
                measured,
                target,
                baseline >= factor * seconds,
            )


def cuda_rows(data, device):
    """What the CUDA graph and mixed precision each contribute."""

    def epoch(build, graph, mixed):
        model = build().to(device)
        ordinary = torch.optim.AdamW(model.parameters(), fused=True)
        optimizer = fused_adamw(model, 0.001) if graph else ordinary
        return fit(model, data.train, optimizer, seed=0, epochs=2, mixed_precision=mixed).seconds

    variants = [(False, False), (True, False), (True, True)]
    for name in ("lenet5_bn", "resnet20") if device.type == "cuda" else ():
        seconds = (np.diff(epoch(RECIPES[name].build, *variant)).item() for variant in variants)
        measured = ", ".join(f"{value:.2f} s" for value in seconds)
        yield (
            f"Second epoch of `{name}`: float32, with the graph, also bfloat16",
            measured,
            "",
            None,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mnist", default="mnist", help="a folder (default: download)")
    parser.add_argument("--fashion", default="fashion-mnist", help="a folder (default: download)")
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    device = require_device(arguments.device)
    mnist, fashion = load_splits(arguments.mnist), load_splits(arguments.fashion)

    # Both sides load their kernels before any clock runs.
    our_run(ONE_EPOCH, first(1280, mnist), device, augment=AUGMENT)
    tutorial_epoch(first(1280, mnist).train, device)

    hardware = torch.cuda.get_device_name(device) if device.type == "cuda" else platform.machine()
    print(
        f"`lenet5_bn` ({count_parameters(RECIPE.build()):,} parameters) on {device} ({hardware}), "
        f"{torch.get_num_threads()} threads, PyTorch {torch.__version__}.\n\n"
        "| Result | Measured | Required | Holds |\n|---|---|---|---|"
    )
    missed = False
    torch.manual_seed(0)
    parts = ((mnist_rows, mnist), (fashion_rows, fashion), (epoch_rows, mnist), (cuda_rows, mnist))
    for rows, data in parts:
        for result, measured, required, holds in rows(data, device):
            verdict = {True: "yes", False: "**no**", None: ""}[holds]
            print(f"| {result} | {measured} | {required} | {verdict} |", flush=True)
            missed |= holds is False and not required.startswith("aim")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
