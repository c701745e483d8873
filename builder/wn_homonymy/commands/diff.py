"""`wn-homonymy diff`."""

from collections import Counter
from pathlib import Path

from wn_homonymy.commands.options import Json, VariantOption
from wn_homonymy.release import changes
from wn_homonymy.release.changes import Flow, Kind
from wn_homonymy.support.terminal import print_json, print_lines


def diff(
    old: Path,
    new: Path,
    /,
    *,
    variant: VariantOption = None,
    json: Json = False,
) -> None:
    """List what split, merged or moved between two releases, and what has another origin or sound.

    Parameters
    ----------
    old
        The earlier release's folder.
    new
        The later release's folder.
    """
    found = changes.diff(old, new, variant)
    if json:
        print_json(found)
        return
    lines = []
    for change in found.changes:
        lines += [f"{change.wordform}: {change.kind}", *map(_describe, change.flows)]
        lines += [f"  {x.lemma} {x.field}: {x.old or '(none)'} -> {x.new or '(none)'}" for x in change.edits]
    counts = Counter(change.kind for change in found.changes)
    summary = ", ".join(f"{counts[kind]:,} {kind}" for kind in Kind if counts[kind]) or "no changes"
    print_lines([*lines, f"{found.old_version} -> {found.new_version}, {found.variant}: {summary}"])


def _describe(flow: Flow) -> str:
    if flow.old == flow.new:
        return f"  {flow.old} keeps {len(flow.sense_keys)} of its senses"
    route = f"{flow.old} -> {flow.new}" if flow.old and flow.new else flow.old or flow.new
    return f"  {route}: {' '.join(flow.sense_keys)}"
