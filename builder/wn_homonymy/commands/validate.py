"""`wn-homonymy validate`."""

import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

from wn_homonymy.gate.validate import check_path
from wn_homonymy.support.terminal import print_json, print_lines
from wn_homonymy.support.text import counted

_SHOWN = 20


def validate(path: Path, /, *, wordnet: str | None = None, json: bool = False) -> None:
    """Check a release, an RDF dump or a WN-LMF extension. Exit with 1 on a finding.

    Parameters
    ----------
    path
        A release's folder, an RDF file (.ttl, .nt or .jsonld, each also .gz), or an LMF file or package.
    wordnet
        The base of an LMF file, as a specifier or a path. By default it is taken from the wn database,
        or else from the shipped release.
    json
        Print every check and finding as JSON.
    """
    report = check_path(path, wordnet, _dtd)
    if json:
        print_json(report)
    else:
        lines = []
        for (file, code), group in groupby(report.findings, lambda finding: (finding.file, finding.code)):
            found = list(map(str, group))
            lines += found[:_SHOWN]
            if rest := len(found[_SHOWN:]):
                lines.append(f"{code} {file}: and {rest:,} more; --json lists them all")
        skipped = (check for check in report.checks if check.outcome == "not run")
        for (file, note), checks in groupby(skipped, lambda check: (check.file, check.note)):
            lines.append(f"not run on {file}: {', '.join(check.code for check in checks)} ({note})")
        counts = Counter(check.outcome for check in report.checks)
        passed = counted(counts["passed"], "check")
        print_lines([*lines, f"{passed} passed, {counts['failed']} failed, {counts['not run']} not run"])
    if report.findings:
        sys.exit(1)


def _dtd() -> Path | None:
    from wn_homonymy.pipeline.recipe import read_recipe  # slow to import, and RDF has no need of it
    from wn_homonymy.pipeline.sources import locate_dtd

    return locate_dtd(read_recipe().dtd, required=False)
