"""What the reader works on: exercises, labs, and experiments to change."""

from collections.abc import Sequence
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives

from dlbook.pairs import localized
from dlbook.site.sphinx.blocks import Block, collected
from dlbook.site.sphinx.elements import Child, Tag, folded, tag

KINDS = ("hand", "derivation", "code", "concept")


class Exercise(Block):
    """A task and its folded solution. Its number may change; its ``:id:`` is permanent."""

    required_arguments = 1
    parts: int | None = 2
    option_spec: ClassVar = {
        "id": directives.unchanged_required,
        "kind": lambda text: directives.choice(text, KINDS),
        "level": lambda text: directives.choice(text, ("1", "2", "3")),
        "points": directives.positive_int,
    }

    def build(self, *parts: list[nodes.Node]) -> list[nodes.Node]:
        return [self.block(parts[0], parts[1])]

    def block(self, task: Sequence[Child], solution: Sequence[Child]) -> Tag:
        """Exercises, drills and labs share their look and their count."""
        options, number = self.options, self.serial("exercise")
        notes = [self.word(options["kind"])] if "kind" in options else []
        notes += [self.word(f"level {options['level']}")] if "level" in options else []
        notes += [f"{options['points']} {self.word('points')}"] if "points" in options else []
        title = self.heading(self.name, " ", tag("span.block-notes", " · ".join(notes)))
        title[0] += [nodes.Text(" "), tag("span.exercise-number", str(number))]
        hidden = folded("solution", self.word("solution"), tag("div", *solution))
        block = tag("div.block.exercise", title, *task, hidden, id=f"exercise-{number}")
        block["classes"] += [self.name] * (self.name != "exercise")
        if name := options.get("id"):
            self.reserve("exercise", name)
            block["ids"].append(f"exercise-{name}")
            block["html"]["data-exercise"] = name
        block["options"] = dict(options)
        return collected(block, f"{self.name}s")


class Lab(Exercise):
    """A function to write: the task, then a hint in each further part."""

    parts = None
    required_options = ("id",)

    def build(self, *parts: list[nodes.Node]) -> list[nodes.Node]:
        name, (task, *hints) = self.options["id"], parts
        if (lab := self.page.result["labs"].get(name)) is None:
            return self.fail(f"no cell of this page calls check_lab for {name!r}")
        starter, solution = (
            nodes.literal_block("", localized(lab[key], self.language), language="python")
            for key in ("starter", "solution")
        )
        folds = [
            folded("hint", f"{self.word('hint')} {number}", tag("div", *hint))
            for number, hint in enumerate(hints, 1)
        ]
        code = tag("div.workbench", starter, data_code=name, data_lab=name)
        block = self.block([*task, code, *folds], [solution])
        block["html"]["data-lab"] = name
        return [block]


class Experiment(Block):
    """An invitation to change the runnable cell inside."""

    required_arguments = 1
    required_options = ("id",)
    option_spec: ClassVar = {"id": directives.unchanged_required}

    def build(self, *parts: list[nodes.Node]) -> list[nodes.Node]:
        name = self.options["id"]
        self.reserve("experiment", name)
        return [
            tag("div.block.experiment", self.heading("experiment"), *parts[0], id=f"try-{name}")
        ]
