import re
import subprocess
import sys
import zipfile

import pytest
import torch
from PIL import Image

from dlbook import cli
from dlbook.cli.outputs import check_outputs
from dlbook.cli.train import MODELS
from dlbook.experiments.recipes import RECIPES, load_splits
from dlbook.figures.history import training_curves
from dlbook.pytorch.evaluation import evaluate
from dlbook.pytorch.history import History
from dlbook.pytorch.models import lenet5_bn
from dlbook.pytorch.weights import save_weights
from tests.data.idx_files import write_folder


def test_train_reports_the_error_of_the_weights_that_it_saves(device, tmp_path, capsys):
    weights, plot = tmp_path / "Größe 1.pt", tmp_path / "curves.png"
    options = ["--epochs", "2", "--device", device, "--save", str(weights), "--plot", str(plot)]
    assert cli.main(["train", "lenet5_bn", *options]) == 0
    error = float(re.search(r"\ntest error: ([\d.]+)%\n$", capsys.readouterr().out)[1])
    model = lenet5_bn().to(device)
    model.load_state_dict(torch.load(weights, weights_only=True))
    assert error == pytest.approx(100 * evaluate(model, load_splits().test).error)
    assert error < 8
    with Image.open(plot) as image:
        assert image.width > image.height > 200


def test_seed_epochs_and_augmentation_reach_a_run_on_a_folder(tmp_path, capsys):
    def losses(*options):
        assert cli.main(["train", "mlp", "--data", str(tmp_path), "--epochs", "3", *options]) == 0
        output = capsys.readouterr().out
        assert "44 train, 4 validation, 10 test" in output
        return re.findall(r"loss ([\d.]+)", output)

    write_folder(tmp_path)
    assert len(losses()) == 3
    assert losses("--augment") != losses() == losses("--seed", "0") != losses("--seed", "1")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--device", "cuda:99"], "'cuda:99' is not available"),
        (["--data", "nowhere"], "mnist, fashion-mnist or a folder"),
        (["--data", ""], "mnist, fashion-mnist or a folder"),
        (["--data", "."], "has no train-images"),
        (["--data", "small"], "found 48 of 8×8"),
        (["--data", "letters"], "labels up to 25"),
        (["--data", "empty"], "found 0"),
        (["--save", "nowhere/weights.pt"], "not a writable folder"),
        (["--save", "."], "not a file"),
        (["--plot", "curves.txt"], ".png, .svg or .pdf"),
        (["--plot", "both.png", "--save", "both.png"], "different files"),
    ],
)
def test_bad_input_gets_one_line_before_any_training(tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    write_folder(tmp_path / "small", size=8)
    write_folder(tmp_path / "letters", classes=26)
    write_folder(tmp_path / "empty", test=0)
    assert cli.main(["train", "mlp", *options]) == 1
    output, message = capsys.readouterr()
    assert output == ""
    assert re.fullmatch(f"dlbook: error: .*{re.escape(cause)}.*\n", message)


@pytest.mark.parametrize(
    "command",
    ["", "train vgg", "train mlp --epochs 0", "train mlp --seed -1", f"train mlp --seed {2**64}"],
)
def test_a_wrong_command_line_shows_the_usage(capsys, command):
    with pytest.raises(SystemExit, match="2"):
        cli.main(command.split())
    assert "usage: dlbook" in capsys.readouterr().err


def test_every_recipe_is_offered():
    assert tuple(RECIPES) == MODELS


def test_the_command_starts_without_pytorch_or_sphinx():
    code = "import sys, dlbook.cli; print({'torch', 'sphinx', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def curves(scale=1.0, epochs=2):
    losses = [scale / epoch for epoch in range(1, epochs + 1)]
    errors = [min(loss, 1) for loss in losses]
    return training_curves(
        History(
            step_loss=losses, train_loss=losses, validation_loss=losses, validation_error=errors
        )
    )


def other_curves(path):
    figure = curves()
    figure.axes[1].set(ylabel="test error (%)")
    figure.savefig(path)


def cut_curves(path):
    curves().savefig(path)
    path.write_bytes(path.read_bytes()[:500])


def archive(path):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("notes/monday.txt", "mine")


@pytest.mark.parametrize(
    ("option", "name", "write"),
    [
        ("--save", "train-labels-idx1-ubyte.gz", lambda path: None),
        ("--save", "link.pt", lambda path: path.symlink_to("train-labels-idx1-ubyte.gz")),
        ("--save", "notes.zip", archive),
        ("--save", "mine.pt", lambda path: torch.save({"weight": torch.ones(2)}, path)),
        ("--save", "mine.pt", lambda path: torch.save(lenet5_bn(), path)),
        ("--save", "mine.pt", lambda path: torch.save(lenet5_bn().state_dict(), path)),
        ("--plot", "photo.png", lambda path: Image.new("RGB", (720, 300)).save(path)),
        ("--plot", "thesis.pdf", lambda path: Image.new("RGB", (720, 300)).save(path)),
        ("--plot", "logo.svg", lambda path: path.write_text("<svg/>")),
        *(("--plot", f"mine.{suffix}", other_curves) for suffix in ("png", "svg", "pdf")),
        *(("--plot", f"cut.{suffix}", cut_curves) for suffix in ("png", "svg", "pdf")),
    ],
)
def test_a_file_of_someone_else_is_kept(tmp_path, capsys, option, name, write):
    write_folder(tmp_path)
    write(path := tmp_path / name)
    before = path.read_bytes()
    assert cli.main(["train", "mlp", "--data", str(tmp_path), option, str(path)]) == 1
    output, message = capsys.readouterr()
    assert (output, path.read_bytes()) == ("", before)
    assert f"{option} would overwrite {path}" in message


@pytest.mark.parametrize("suffix", ["png", "svg", "PDF"])
def test_each_run_replaces_the_files_of_the_one_before(tmp_path, suffix):
    write_folder(tmp_path)
    weights, plot = tmp_path / "weights", tmp_path / f"curves.{suffix}"
    weights.touch()
    curves().savefig(plot)
    options = ["--data", tmp_path, "--epochs", 1, "--save", weights, "--plot", plot]
    for model in ("lenet5", "mlp"):
        before = plot.read_bytes()
        assert cli.main(["train", model, *map(str, options)]) == 0
        assert plot.read_bytes() != before
        assert list(torch.load(weights)) == list(RECIPES[model].build().state_dict())


@pytest.mark.parametrize("model", MODELS)
def test_the_weights_of_every_model_may_be_replaced(tmp_path, model):
    save_weights(RECIPES[model].build(), tmp_path / "weights.pt")
    assert check_outputs(tmp_path / "weights.pt", None) is None


@pytest.mark.parametrize(("scale", "epochs"), [(0.0173, 6), (0.2, 1), (2.3, 30), (4000, 3)])
def test_a_picture_without_a_title_is_known_whatever_its_ticks(tmp_path, scale, epochs):
    curves(scale, epochs).savefig(tmp_path / "curves.png")
    assert check_outputs(None, tmp_path / "curves.png") is None
