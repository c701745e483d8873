"""Which review files a build applies, and the copies that its release keeps for the next."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from wn_homonymy.core.manifest import Manifest
from wn_homonymy.core.review import write_reviews
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.support.errors import InputError

# A user's file: its place in the order, its name, and a mark that tells it from others of that name.
KEPT = re.compile(r"reviews/(\d+)-([\w-]*)\.tsv$")


def users_files(recipe: Recipe, named: Sequence[Path], out: Path, earlier: Manifest | None) -> list[Path]:
    """Those that the release in `out` keeps, then those named. A file named again replaces its copy."""
    paths = [*named]
    if recipe.is_shipped and recipe.review_file != recipe.reviews and recipe.review_file.exists():
        paths.insert(0, recipe.review_file)  # what `review read` wrote, after a plain install
    if earlier and earlier.format_version == 1 and not paths and len(earlier.reviews) > bool(recipe.reviews):
        advice = "name them with --reviews, or drop them with --forget-reviews"
        raise InputError(out, f"was built with reviews that version 1 did not keep; {advice}")
    kept = [out / name for name in sorted(earlier.files if earlier else ()) if KEPT.match(name)]
    last: dict[str, Path] = {}
    for path in *filter(Path.exists, kept), *paths:
        last.pop(_name(path, out), None)
        last[_name(path, out)] = path
    return [*last.values()]


def keep_reviews(files: ReviewFiles, paths: Sequence[Path], out: Path, folder: Path, *, cut: bool) -> None:
    copies = {
        f"{n:03}-{_name(x, out)}": r for n, (x, r) in enumerate(zip(paths, files.overlays, strict=True), 1)
    }
    if files.own and not cut:  # a cut has the recipe's file beside it
        copies["recipe"] = files.own
    for name, reviews in copies.items():
        (folder / "reviews").mkdir(exist_ok=True)
        write_reviews(reviews, folder / "reviews" / f"{name}.tsv")


def _name(path: Path, out: Path) -> str:
    path, out = path.resolve(), out.resolve()
    # From the release, so that the two can be moved together. On Windows they may be on different drives.
    place = Path(os.path.relpath(path, out) if path.anchor == out.anchor else path).as_posix()
    if found := KEPT.match(place):
        return found[2]
    stem = re.sub(r"[^\w-]", "_", path.stem, flags=re.ASCII)[:40]
    return f"{stem}-{hashlib.sha256(os.fsencode(place)).hexdigest()[:6]}"
