"""What make installs, the pins on platforms that lack their wheels, and the hosted build."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml
from packaging.requirements import Requirement

from tests.site.checkout import ROOT, Checkout


@pytest.mark.parametrize(
    ("target", "extras"),
    [
        ("html", ["book"]),
        ("serve", ["book"]),
        ("pdf", ["book", "pdf"]),
        ("test", ["book", "pdf", "dev"]),
        ("bench", ["book", "pdf", "dev"]),
    ],
)
def test_make_installs_only_what_the_target_needs(target, extras):
    command = ["make", "--dry-run", "--always-make", target]
    plan = subprocess.check_output(command, cwd=ROOT, text=True)
    assert re.findall(r"pip install .*\[(.+)\]", plan) == extras


@pytest.mark.parametrize(
    ("python", "kernel", "lifted"),
    [
        ("3.11", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.140-1", set()),
        ("3.14", "Darwin Kernel Version 23.6.0: Mon Jul 29 21:14:30 PDT 2024", set()),
        ("3.12", "Darwin Kernel Version 22.6.0: Wed Jul  5 22:22:05 PDT 2023", {"torch"}),
        ("3.12", "Darwin Kernel Version 21.6.0: Mon Aug 22 20:19:52 PDT 2022", {"torch"}),
        ("3.15", "10.0.22631", {"contourpy", "numpy", "scipy", "torch"}),
    ],
    ids=["Linux", "macOS 14", "macOS 13", "macOS 12", "Python 3.15"],
)
def test_a_pin_is_lifted_where_it_has_no_wheel(python, kernel, lifted):
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    platform = {"python_version": python, "platform_version": kernel}
    assert {pin.name for pin in pins if pin.marker and not pin.marker.evaluate(platform)} == lifted


def test_read_the_docs_finds_the_site_and_no_old_output_folder(tmp_path):
    """Runs the commands as Read the Docs does, with Python but no ``dlbook`` on the PATH."""
    folder = Checkout(tmp_path / "checkout").folder
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    environment = os.environ | {
        "PATH": f"{tmp_path}:{os.defpath}",
        "PYTHONPATH": str(folder),
        "READTHEDOCS_OUTPUT": f"{folder}/_readthedocs/",
    }
    jobs = yaml.safe_load((ROOT / ".readthedocs.yaml").read_text("utf-8"))["build"]["jobs"]
    for command in jobs["build"]["html"]:
        wrapped = shlex.split(f"/bin/sh -c '{command}'")
        subprocess.run(wrapped, cwd=folder, env=environment, check=True)
    for page in ("index.html", "en/index.html", "de/index.html"):
        assert (folder / "_readthedocs/html" / page).exists()
    assert not (folder / "_build/html").exists()
