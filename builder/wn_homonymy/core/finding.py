"""What the gate reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, order=True)
class Finding:
    code: str  # stable: `LMF003`
    file: str
    place: str  # a line, an id or an IRI
    message: str

    def __str__(self) -> str:
        return f"{self.code} {self.file}: {self.place}: {self.message}"


@dataclass(frozen=True, slots=True)
class Check:
    code: str
    rule: str
    file: str
    outcome: Literal["passed", "failed", "not run"]
    note: str = ""  # why it could not run


@dataclass(frozen=True, slots=True)
class Report:
    checks: tuple[Check, ...] = ()
    findings: tuple[Finding, ...] = ()

    def __add__(self, other: "Report") -> "Report":
        return Report(self.checks + other.checks, self.findings + other.findings)
