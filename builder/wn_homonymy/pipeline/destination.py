"""Where a build's output goes, and what an earlier build left there."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from wn_homonymy.core.manifest import Manifest, read_manifest
from wn_homonymy.dictionaries import KINDS
from wn_homonymy.paths import DEFAULT_OUT, IS_CHECKOUT, RECIPE
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.release import Release
from wn_homonymy.release.history import History
from wn_homonymy.release.tables import LAYER
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import file_digest, files_under
from wn_homonymy.support.staging import staged

# The copy of a user's review file: its place in the order, its name, and a mark of where it was.
KEPT = re.compile(r"reviews/(\d+)-([\w-]*)\.tsv$")
_ALIGNED = ".aligned.json"  # the files that `align` wrote, and so may replace


class Destination:
    """A cut goes into the recipe's `previous` folder, and its evidence and ids are kept beside that."""

    def __init__(self, out: Path | str | None, recipe: Recipe, *, cut: bool = False) -> None:
        if cut and (out or not recipe.previous):
            raise HomonymyError(
                "--cut writes to the folder that the recipe names as `previous`, with no --out"
            )
        self.is_cut, self.out = cut, recipe.previous if cut and recipe.previous else Path(out or DEFAULT_OUT)
        self._top = self.out.resolve().parent if cut else self.out
        _require_private(self.out, recipe, cut)
        if cut:
            _require_cuttable(self._top, recipe)
        elif recipe.previous and self.out.resolve() == recipe.previous.resolve():
            raise InputError(
                self.out, "is the recipe's own release; replace it with --cut, or use another --out"
            )

    @contextmanager
    def staged(self) -> Iterator[tuple[Path, Path]]:
        """Yield the folder for the release, and the one for its evidence and ids."""
        new: list[str] = []  # the records that a cut replaces, whoever wrote them
        with staged(self._top, lambda: self._written_before(new), stays_readable=True) as stage:
            folder = stage / self.out.resolve().name if self.is_cut else stage
            folder.mkdir(exist_ok=True)
            yield folder, stage
            new += "ids.tsv", *(f"evidence/{name}" for name in files_under(stage / "evidence"))

    def earlier(self) -> Manifest | None:
        """One that cannot be read is an error, as building over it would drop the folder's history."""
        return read_manifest(self.out) if (self.out / "manifest.json").exists() else None

    def history(self, recipes: History) -> History:
        if self.is_cut:
            return replace(recipes, counts=True, is_cut=True)
        if not self.earlier():
            return recipes
        earlier = Release(self.out)
        lost = "is missing, and this folder's ids need it; restore it, or choose another folder"
        if not (self.out / "ids.tsv").exists():
            raise InputError(self.out / "ids.tsv", lost)
        if (self.out / LAYER).exists():
            return recipes.continued(earlier.ids, earlier.layer.placements)
        if any(event.wordform in recipes.placements for event in {*earlier.ids} - {*recipes.events}):
            raise InputError(self.out / LAYER, lost)  # only it says which senses have them
        return recipes.continued(earlier.ids, {})

    def _written_before(self, new: list[str]) -> dict[str, str]:
        """With no checksum for the files that a build reads, where an edit is not lost."""
        files, records = {}, {}
        if manifest := self.earlier():
            if manifest.shares_recipe_folder and not self.is_cut:
                raise InputError(self.out, "is a recipe's own release, which only its --cut replaces")
            files = {name: "" if KEPT.match(name) else digest for name, digest in manifest.files.items()}
            files["manifest.json"] = ""
            records = manifest.inputs if manifest.shares_recipe_folder == self.is_cut else {}
        if not self.is_cut:
            return files | records
        inputs = dict.fromkeys([*records, *new], "")
        return {f"{self.out.resolve().name}/{name}": digest for name, digest in files.items()} | inputs


@contextmanager
def staged_evidence(out: Path, recipe: Recipe) -> Iterator[Path]:
    def written_before() -> dict[str, str]:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((out / _ALIGNED).read_bytes(), type=dict[str, str]) | {_ALIGNED: ""}
        return {}

    _require_private(out, recipe, cut=False)
    with staged(out, written_before) as stage:
        yield stage
        (stage / _ALIGNED).write_text(json.dumps({x: file_digest(stage / x) for x in files_under(stage)}))


def _require_private(out: Path, recipe: Recipe, cut: bool) -> None:
    out, kept = out.resolve(), [path.resolve() for path in (recipe.evidence, recipe.previous) if path]
    closed = [source.name for source in recipe.dictionaries if not KINDS[source.kind].redistributable]
    if closed and (cut or out in kept or out.is_relative_to(RECIPE.parent.resolve())):
        raise HomonymyError(
            f"what is made from {closed[0]} is not redistributable, and must stay out of {out}; "
            "name a private folder with --out"
        )


def _require_cuttable(top: Path, recipe: Recipe) -> None:
    if [path and path.resolve() for path in (recipe.evidence, recipe.ids)] != [
        top / "evidence",
        top / "ids.tsv",
    ]:
        raise InputError(recipe.path, "to cut a release, `evidence` and `ids.tsv` must lie beside `previous`")
    if recipe.reviews and not recipe.reviews.exists():
        raise InputError(recipe.reviews, "is missing; restore it, or take `reviews` out of the recipe")
    if recipe.named_wordnets or recipe.named_dictionaries:
        raise HomonymyError(
            "a cut is made from the recipe's own sources; edit the recipe, or leave out --cut"
        )
    if recipe.is_shipped and not IS_CHECKOUT:
        raise HomonymyError(
            "--cut would change the installed package; name a recipe of your own, or use --out"
        )
