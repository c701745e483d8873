"""Where a build's output goes, and which files there an earlier build wrote."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.evidence import SIBLINGS, SUFFIX, evidence_path
from wn_homonymy.core.manifest import read_manifest
from wn_homonymy.core.sense import Base
from wn_homonymy.dictionaries import KINDS
from wn_homonymy.paths import RECIPE
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.release import Release
from wn_homonymy.release.history import History
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.staging import staged


class Destination:
    """Building into the recipe's `previous` folder is a cut: evidence and ids are then kept beside it."""

    def __init__(self, out: Path, recipe: Recipe) -> None:
        self._out = out = out.resolve()
        self._names = [SIBLINGS, *(source.name for source in recipe.dictionaries)]
        self.is_cut = recipe.previous is not None and out == recipe.previous.resolve()
        kept = [path.resolve() for path in (recipe.evidence, recipe.ids) if path]
        if self.is_cut and kept != [out.parent / "evidence", out.parent / "ids.tsv"]:
            raise InputError(
                recipe.path, "to cut a release, `evidence` and `ids.tsv` must lie beside `previous`"
            )
        closed = [source.name for source in recipe.dictionaries if not KINDS[source.kind].redistributable]
        if closed and (self.is_cut or out in kept or out.is_relative_to(RECIPE.parent.resolve())):
            raise HomonymyError(
                f"what is made from {closed[0]} is not redistributable, and must stay out of {out}; "
                "name a private folder with --out"
            )

    @contextmanager
    def staged(self) -> Iterator[tuple[Path, Path]]:
        """Yield the folder for the release, and the one for its evidence and ids."""
        with staged(self._out.parent if self.is_cut else self._out, self._earlier_release) as stage:
            folder = stage / self._out.name if self.is_cut else stage
            folder.mkdir(exist_ok=True)
            yield folder, stage

    def history(self, previous: History, bases: Sequence[Base]) -> History:
        """The release whose ids this one carries on: `previous`, or a later one in the folder."""
        if self.is_cut:
            return replace(previous, is_replaced=True)
        with suppress(InputError, OSError):
            earlier = Release(self._out)
            same_wordnet = {lexicon.id for lexicon in earlier.lexicons} & {base.lexicon.id for base in bases}
            if same_wordnet and earlier.ids[: len(previous.events)] == previous.events:
                return History(earlier.ids, {**previous.placements, **earlier.layer.placements})
        return previous

    def staged_evidence(self) -> AbstractContextManager[Path]:
        return staged(self._out, lambda: [f"{name}{SUFFIX}" for name in self._names])

    def _earlier_release(self) -> list[str]:
        outputs, records = [], []
        with suppress(InputError):
            manifest = read_manifest(self._out)
            outputs = ["manifest.json", *manifest.files]
            records = list(manifest.inputs) if manifest.shares_recipe_folder == self.is_cut else []
        if not self.is_cut:
            return outputs + records
        records += ["ids.tsv", *(evidence_path(Path("evidence"), name).as_posix() for name in self._names)]
        return [f"{self._out.name}/{name}" for name in outputs] + records
