"""From a table of rules and the findings against them, to a report."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from wn_homonymy.core.finding import Check, Finding, Report
from wn_homonymy.support.errors import InputError


class CannotRun(Exception):
    """A check lacks something that it needs, and says what."""


def outcome(
    rules: Mapping[str, str], file: str, findings: Iterable[Finding], skipped: Mapping[str, str] | None = None
) -> Report:
    """`skipped` says why each rule that could not run did not."""
    found, skipped = tuple(sorted(set(findings))), skipped or {}
    failed = {finding.code for finding in found}
    checks = (
        Check(code, rule, file, "not run", skipped[code])
        if code in skipped
        else Check(code, rule, file, "failed" if code in failed else "passed")
        for code, rule in rules.items()
    )
    return Report(tuple(checks), found)


def unreadable(rules: Mapping[str, str], file: str, error: InputError | OSError) -> Report:
    """The first rule, that the file can be read, has failed, so no other can run."""
    first, *others = rules
    if isinstance(error, OSError):
        error = InputError(error.filename or file, f"cannot be read: {error.strerror or error}")
    place = f"line {error.line}" if error.line else "file"
    finding = Finding(first, Path(error.path).name, place, error.cause)
    return outcome(rules, file, [finding], dict.fromkeys(others, "the file is unreadable"))
