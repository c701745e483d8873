"""A release folder, opened for reading. Nothing here needs a model, a dictionary or a `wn` database."""

import hashlib
from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from pathlib import Path

from wn_homonymy.core.evidence import Evidence, read_evidence
from wn_homonymy.core.ids import COLUMNS, IdEvent, read_ids
from wn_homonymy.core.manifest import read_manifest
from wn_homonymy.core.sense import Base, Lexicon, Sense
from wn_homonymy.core.variant import Variant, parse_variant
from wn_homonymy.paths import CURRENT_RELEASE, whole
from wn_homonymy.release import format1
from wn_homonymy.release.bases import BASES, StoredBases
from wn_homonymy.release.projection import Projection, project
from wn_homonymy.release.tables import StoredLayer
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.tsv import Table
from wn_homonymy.wordnets.inventory import Inventory, Meaning, take_inventory


class Release:
    """The release in `folder`, or the shipped one.

    Each file is held to its checksum when it is first read. Only the gate, which reports such faults
    itself, turns `verify` off.
    """

    def __init__(self, folder: Path | str | None = None, *, verify: bool = True) -> None:
        self.folder = whole(Path(folder) if folder is not None else CURRENT_RELEASE)
        self.manifest = manifest = read_manifest(self.folder)
        # Where `evidence/` and `ids.tsv` are.
        self.records = self.folder / ".." if manifest.shares_recipe_folder else self.folder
        self._digests = manifest.files | manifest.inputs if verify else {}
        self._is_format_1 = manifest.format_version == 1
        self.layer = (
            format1.Layer(self.folder, self.read, self.senses)
            if self._is_format_1
            else StoredLayer(self.folder, self.read)
        )

    @cached_property
    def lexicons(self) -> tuple[Lexicon, ...]:
        return tuple(record.lexicon for record in self.manifest.wordnets)

    def lexicon(self, specifier: str | None = None) -> Lexicon:
        """One of the release's wordnets; by default the one that queries and pages use."""
        return self.lexicons[self._place(specifier)]

    def senses(self, wordform: str, specifier: str | None = None) -> tuple[Sense, ...]:
        """A wordform's senses in one of the release's wordnets, without glosses."""
        return self._bases.senses(wordform, self._place(specifier))

    def base(self, specifier: str | None = None) -> Base:
        """One of the release's wordnets, without glosses."""
        return self.bases(self.lexicon(specifier).specifier)[0]

    @collector_paused()
    def bases(self, *specifiers: str, only: Set[str] | None = None) -> list[Base]:
        """Several of its wordnets, or else all, with every wordform or `only` those."""
        places = [*map(self._place, specifiers)] or range(len(self.lexicons))
        records = (self.manifest.wordnets[place] for place in places)
        found = zip(records, self._bases.words(places, only), strict=True)
        return [Base(record.lexicon, words, record.digest, self.forms) for record, words in found]

    def in_parts(self, only: Set[str] | None = None) -> Iterator[Base]:
        """All its wordnets, a run of wordforms at a time, which takes little memory."""
        for block in self._bases.blocks(range(len(self.lexicons)), only):
            yield from (Base(self.lexicons[place], words) for place, words in block.items())

    @property
    def forms(self) -> Mapping[str, tuple[str, ...]]:
        """The wordforms of each irregular form that any of its wordnets lists."""
        return self._bases.forms

    @collector_paused()
    def inventory(self, bases: list[Base] | None = None) -> Inventory:
        """The inventory that it was built from, without glosses. Pass `bases()` if you have them."""

        def is_reworded(meaning: Meaning, sense: Sense) -> bool:
            rows = self.layer.placements[sense.wordform]
            return any(
                row.sense_key == meaning.key and sense.gloss_digest in row.gloss_digests for row in rows
            )

        return take_inventory(bases or self.bases(), is_reworded)

    def project(self, base: Base | str | None = None, variant: Variant | None = None) -> Projection:
        base = base if isinstance(base, Base) else self.base(base)
        with collector_paused():
            return project(self.layer, base, parse_variant(variant or self.manifest.variant), self.manifest)

    @cached_property
    def evidence(self) -> Evidence:
        for name in self.manifest.inputs:
            if name.startswith("evidence/"):
                self.read(name)
        return read_evidence(
            self.records / "evidence", (record.name for record in self.manifest.dictionaries)
        )

    @cached_property
    def ids(self) -> list[IdEvent]:
        self.read("ids.tsv")
        return read_ids(self.records / "ids.tsv")

    def retired(self, variant: Variant) -> list[IdEvent]:
        """Only those rows are parsed, as they are few among hundreds of thousands."""
        table = Table(self.records / "ids.tsv", self.read("ids.tsv"), COLUMNS)
        events = table.parsed(IdEvent, table.lines_with("\tretired"))
        return [event for event in events if event.variant == variant and event.event == "retired"]

    def read(self, name: str) -> bytes:
        """One of its files, by its name in the manifest."""
        path = (self.records if name in self.manifest.inputs or name == "ids.tsv" else self.folder) / name
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(path, f"cannot be read ({error.strerror}); restore it or build again") from error
        if name in self._digests and hashlib.sha256(content).hexdigest() != self._digests[name]:
            raise InputError(path, "is damaged, or has changed since the build; restore it or build again")
        return content

    @cached_property
    def _bases(self) -> StoredBases | format1.Bases:
        if self._is_format_1:
            return format1.Bases(self.folder, self.lexicons, self.read)
        return StoredBases(self.folder / BASES, self.read(BASES))

    def _place(self, specifier: str | None) -> int:
        wanted = specifier or self.manifest.rdf_base
        for place, lexicon in reversed(list(enumerate(self.lexicons))):
            if wanted in (lexicon.specifier, lexicon.id):
                return place
        known = ", ".join(lexicon.specifier for lexicon in self.lexicons)
        raise HomonymyError(f"the release was not built on {wanted}; choose one of {known}")
