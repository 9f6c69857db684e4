"""What a chapter's cells call: checks, claims, numbers, tables, figures, seeds and the device.

Names load on first use, so that rendering a page imports neither Matplotlib nor SciPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dlbook.formulas.case import Case as Case
    from dlbook.formulas.case import Draws as Draws
    from dlbook.formulas.case import Estimate as Estimate
    from dlbook.formulas.evaluate import independent as independent
    from dlbook.notebook.checks import check as check
    from dlbook.notebook.claims import claim as claim
    from dlbook.notebook.display import Slider as Slider
    from dlbook.notebook.display import explorer as explorer
    from dlbook.notebook.display import figure as figure
    from dlbook.notebook.display import insert as insert
    from dlbook.notebook.display import table as table
    from dlbook.notebook.drills import drill as drill
    from dlbook.notebook.drills import evaluated as evaluated
    from dlbook.notebook.labs import check_lab as check_lab
    from dlbook.notebook.missing import allow_missing as allow_missing
    from dlbook.notebook.settings import device as device
    from dlbook.notebook.settings import generator as generator
    from dlbook.notebook.settings import precision as precision
    from dlbook.notebook.settings import seed as seed
    from dlbook.notebook.settings import tensor as tensor

_MODULES = {
    "formulas.case": "Case Draws Estimate",
    "formulas.evaluate": "independent",
    "notebook.checks": "check",
    "notebook.claims": "claim",
    "notebook.display": "Slider explorer figure insert table",
    "notebook.drills": "drill evaluated",
    "notebook.labs": "check_lab",
    "notebook.missing": "allow_missing",
    "notebook.settings": "device generator precision seed set_language tensor",
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"dlbook.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def load_ipython_extension(shell: Any) -> None:
    """``%load_ext dlbook.notebook`` offers ``%%method NAME``."""
    from dlbook.notebook.methods import redefine

    def method(name: str, source: str) -> None:
        shell.push(redefine(name.strip(), source))

    shell.register_magic_function(method, "cell")
