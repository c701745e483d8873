"""Which review files a build applies, and the copies that its release keeps for the next."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from wn_homonymy.core.review import write_reviews
from wn_homonymy.pipeline.destination import KEPT, Destination
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.support.errors import InputError


def gather_reviews(
    recipe: Recipe,
    named: Sequence[Path | str],
    destination: Destination,
    folder: Path,
    forget: bool,
    model_reviews: bool,
) -> ReviewFiles:
    """Read the reviews to apply, and write their copies into the new release's `folder`."""
    out = destination.out
    paths = [*map(Path, named)] if forget else _with_earlier([*map(Path, named)], recipe, destination)
    with_models = model_reviews or not recipe.named_dictionaries
    files = ReviewFiles.read(recipe.reviews, paths, with_models=with_models)
    names = (f"{place:03}-{_name(path, out)}" for place, path in enumerate(paths, 1))
    copies = dict(zip(names, files.overlays, strict=True))
    if files.own and not destination.is_cut:  # a cut has the recipe's file beside it
        copies["recipe"] = files.own
    for name, reviews in copies.items():
        (folder / "reviews").mkdir(exist_ok=True)
        write_reviews(reviews, folder / "reviews" / f"{name}.tsv")
    return files


def _with_earlier(paths: list[Path], recipe: Recipe, destination: Destination) -> list[Path]:
    """Those that the folder's release keeps, then those named. A file named again replaces its copy."""
    out, earlier = destination.out, destination.earlier()
    if recipe.is_shipped and recipe.review_file != recipe.reviews and recipe.review_file.exists():
        paths = [recipe.review_file, *paths]  # what `review read` wrote, after a plain install
    if earlier and earlier.format_version == 1 and not paths and len(earlier.reviews) > bool(recipe.reviews):
        advice = "name them with --reviews, or drop them with --forget-reviews"
        raise InputError(out, f"was built with reviews that version 1 did not keep; {advice}")
    kept = [out / name for name in sorted(earlier.files if earlier else ()) if KEPT.match(name)]
    last: dict[str, Path] = {}
    for path in *filter(Path.exists, kept), *paths:
        last.pop(_name(path, out), None)
        last[_name(path, out)] = path
    return [*last.values()]


def _name(path: Path, out: Path) -> str:
    path, out = path.resolve(), out.resolve()
    # From the release, so that the two can be moved together. On Windows they may be on different drives.
    place = Path(os.path.relpath(path, out) if path.anchor == out.anchor else path).as_posix()
    if found := KEPT.match(place):
        return found[2]
    stem = re.sub(r"[^\w-]", "_", path.stem, flags=re.ASCII)[:40]
    return f"{stem}-{hashlib.sha256(os.fsencode(place)).hexdigest()[:6]}"
