"""A private copy of the package with a tiny book, to edit and build as a contributor would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHAPTER = "book/training/average.md"


class Checkout:
    def __init__(self, folder):
        self.folder, self.site = folder, folder / "_build/html"
        shutil.copytree(ROOT / "dlbook", folder / "dlbook", ignore=shutil.ignore_patterns("__py*"))
        shutil.copytree(ROOT / "tests/site/tiny", folder / "book")
        shutil.copy(ROOT / "conf.py", folder)

    def start(self, *command):
        return subprocess.Popen(
            [sys.executable, "-m", *command],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )

    def run(self, *command, succeeds=True):
        process = self.start(*command)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def build(self, *options):
        """Build, and return the chapters whose cells ran."""
        return set(re.findall(r"\] (\S+): ran", self.run("dlbook", "build", *options)))

    def edit(self, name, old, new):
        path = self.folder / name
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")

    def line_of(self, text, name=CHAPTER):
        return (self.folder / name).read_text("utf-8").split(text)[0].count("\n") + 1

    def page(self, name="en/training/average.html"):
        return (self.site / name).read_text("utf-8")
