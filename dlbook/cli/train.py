"""``dlbook train``: train one of the book's models, and save its weights or its curves."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from dlbook.cli.outputs import PLOT_TITLE, check_outputs

# Named here as well as in the recipes, so that --help need not wait for PyTorch.
MODELS = ("mlp", "lenet5", "lenet5_1998", "lenet5_bn", "plain20", "resnet20")


def add_train(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command and its options."""
    purpose = "train a model on 28×28 images and print its test error"
    parser = commands.add_parser("train", help=purpose, description=purpose)
    parser.set_defaults(run=_train)
    add = parser.add_argument
    add("model", choices=MODELS, metavar="MODEL", help=", ".join(MODELS))
    add(
        "--data",
        metavar="mnist|fashion-mnist|FOLDER",
        help="a data set to download, or a folder of IDX files, such as torchvision's "
        "(default: 5,000 embedded images)",
    )
    add("--device", default="cpu", help="cpu, cuda, cuda:N or mps (default: cpu)")
    add("--epochs", type=_whole_number(1), help="passes over the data (default: the model's own)")
    add("--seed", type=_whole_number(0), default=0, help="seed of the run (default: 0)")
    add("--augment", action="store_true", help="shift, rotate and scale the training images")
    add("--save", type=Path, metavar="FILE", help="save the weights; they expect pixels in [0, 1]")
    add("--plot", type=Path, metavar="FILE", help="draw the curves into a .png, .svg or .pdf file")


def _whole_number(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) < 2**32):
            raise argparse.ArgumentTypeError(f"{text!r} is no whole number in [{least}, 2^32)")
        return int(text)

    return parse


def _train(arguments: argparse.Namespace) -> None:
    check_outputs(arguments.save, arguments.plot)

    # PyTorch takes seconds to import, which the other commands should not pay.
    from dlbook.experiments.recipes import RECIPES, load_splits, train
    from dlbook.pytorch.augmentation import Augment
    from dlbook.pytorch.devices import require_device
    from dlbook.pytorch.evaluation import evaluate
    from dlbook.pytorch.summary import count_parameters
    from dlbook.pytorch.weights import save_weights

    device, progress = require_device(arguments.device), sys.stderr.isatty()
    recipe = RECIPES[arguments.model]
    recipe = recipe._replace(epochs=arguments.epochs or recipe.epochs)
    augment = Augment(shift=2, rotate=10, scale=0.1) if arguments.augment else None
    data = load_splits(arguments.data, progress)
    sizes = (f"{len(part.x):,} {name}" for name, part in data._asdict().items())
    print(f"images: {', '.join(sizes)}", flush=True)

    model, history = train(
        recipe, data, seed=arguments.seed, device=device, augment=augment, progress=progress
    )
    curves = zip(history.train_loss, history.validation_error, history.seconds, strict=True)
    for epoch, (loss, error, seconds) in enumerate(curves, start=1):
        print(f"epoch {epoch}: loss {loss:.4f}, validation error {error:.2%}, {seconds:.1f} s")
    print(f"model: {arguments.model}, {count_parameters(model):,} parameters, on {device}")
    if arguments.save:
        save_weights(model, arguments.save)
        print(f"weights: {arguments.save}")
    if arguments.plot:
        from dlbook.figures.history import training_curves

        training_curves(history).savefig(arguments.plot, metadata={"Title": PLOT_TITLE})
        print(f"curves: {arguments.plot}")
    print(f"test error: {evaluate(model, data.test).error:.2%}")
