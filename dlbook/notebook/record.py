"""What the cells of one chapter hand to its page. Each chapter runs in a process of its own."""

from dataclasses import dataclass, field
from typing import Any, TypedDict


class CheckError(AssertionError):
    """A formula, an implementation or a claim is wrong, or its check is too weak to tell."""


class CheckResult(TypedDict):
    """A passed check. Texts hold both languages.

    ``wrong`` has the TeX of each pitfall, and ``example`` that of one rejected version.
    ``outside`` counts the failures shown beyond ``given``, or says why there are none.
    """

    kind: str
    tex: str
    inline: str
    wrong: dict[str, str]
    example: str
    reference: str
    implementations: list[str]
    error: float
    tolerance: float
    unit: str
    mutants: int
    mutants_rejected: int
    mutants_exempt: int
    mutants_crashed: int
    exempt: dict[str, str]
    outside: int | str
    code: str


@dataclass
class Record:
    """Everything here can be stored as JSON."""

    checks: dict[str, CheckResult] = field(default_factory=dict)
    claims: list[str] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    figures: dict[str, dict[str, Any]] = field(default_factory=dict)
    labs: dict[str, dict[str, Any]] = field(default_factory=dict)
    drills: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    cell: int = 0


RECORD = Record()
