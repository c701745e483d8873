"""A release folder, opened for reading. Nothing here needs a model, a dictionary or a `wn` database."""

import gzip
import zlib
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import astuple

from wn_homonymy.core.evidence import (
    Evidence,
    read_evidence,
)
from wn_homonymy.core.ids import IdEvent, read_ids
from wn_homonymy.core.layer import StoredLayer
from wn_homonymy.core.manifest import read_manifest
from wn_homonymy.core.sense import Base, Lexicon, Sense
from wn_homonymy.core.variant import Variant
from wn_homonymy.paths import CURRENT_RELEASE, INCOMING
from wn_homonymy.release.projection import Projection, project
from wn_homonymy.support.errors import HomonymyError, InputError

_STORED = Sense.__struct_fields__.index("gloss")  # a release has no prose


def base_path(folder: Path, lexicon: Lexicon) -> Path:
    return folder / "bases" / f"{lexicon.slug}.json.gz"


def write_base(base: Base, folder: Path) -> None:
    """Store a base's identifiers, so that the layer can be projected onto it when it is not at hand."""
    words = {wordform: [astuple(s)[1:_STORED] for s in senses] for wordform, senses in base.words.items()}
    path = base_path(folder, base.lexicon)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(msgspec.json.encode(words), compresslevel=4, mtime=0))


class Release:
    """The release in `folder`, or the shipped one."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = Path(folder) if folder is not None else CURRENT_RELEASE
        _finish_interrupted_build(self.folder)
        self.manifest = read_manifest(self.folder)
        self.layer = StoredLayer(self.folder)
        # Where `evidence/` and `ids.tsv` are.
        self.records = self.folder / ".." if self.manifest.shares_recipe_folder else self.folder
        self._outlines: dict[Lexicon, dict[str, msgspec.Raw]] = {}

    @property
    def lexicons(self) -> tuple[Lexicon, ...]:
        return tuple(record.lexicon for record in self.manifest.wordnets)

    def lexicon(self, specifier: str | None = None) -> Lexicon:
        """One of the release's wordnets; by default the one that queries and pages use."""
        wanted = specifier or self.manifest.rdf_base
        for lexicon in reversed(self.lexicons):
            if wanted in (lexicon.specifier, lexicon.id):
                return lexicon
        known = ", ".join(lexicon.specifier for lexicon in self.lexicons)
        raise HomonymyError(f"the release was not built on {wanted}; choose one of {known}")

    def senses(self, wordform: str, specifier: str | None = None) -> tuple[Sense, ...]:
        """A wordform's senses in one of the release's wordnets, without glosses."""
        raw = self._outline(self.lexicon(specifier)).get(wordform)
        return _senses(wordform, raw) if raw else ()

    def base(self, specifier: str | None = None) -> Base:
        """One of the release's wordnets, without glosses."""
        lexicon = self.lexicon(specifier)
        return Base(lexicon, {form: _senses(form, raw) for form, raw in self._outline(lexicon).items()})

    def project(self, base: Base | str | None = None, variant: Variant | None = None) -> Projection:
        base = base if isinstance(base, Base) else self.base(base)
        return project(self.layer, base, variant or self.manifest.variant, self.manifest)

    @cached_property
    def evidence(self) -> Evidence:
        return read_evidence(
            self.records / "evidence", (record.name for record in self.manifest.dictionaries)
        )

    @cached_property
    def ids(self) -> list[IdEvent]:
        return read_ids(self.records / "ids.tsv")

    def retired(self, variant: Variant) -> list[IdEvent]:
        return [event for event in self.ids if event.variant == variant and event.event == "retired"]

    def _outline(self, lexicon: Lexicon) -> dict[str, msgspec.Raw]:
        if lexicon not in self._outlines:
            path = base_path(self.folder, lexicon)
            try:
                content = gzip.decompress(path.read_bytes())
                self._outlines[lexicon] = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
            except (msgspec.DecodeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise InputError(path, f"is damaged: {error}") from error
        return self._outlines[lexicon]


def _finish_interrupted_build(folder: Path) -> None:
    # A cut is moved in from one folder up, with its evidence and ids.
    for top, mark in (folder, INCOMING), (folder.parent, f"{INCOMING}/{folder.name}"):
        if (top / mark).exists():
            from wn_homonymy.support.staging import finish_move

            finish_move(top)


def _senses(wordform: str, raw: msgspec.Raw) -> tuple[Sense, ...]:
    names = Sense.__struct_fields__[:_STORED]
    rows = [dict(zip(names, (wordform, *cells), strict=True)) for cells in msgspec.json.decode(raw)]
    return msgspec.convert(rows, tuple[Sense, ...])
