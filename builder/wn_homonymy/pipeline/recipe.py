"""The recipe: which wordnets, dictionaries and model a layer is made from."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from wn_homonymy.core.sense import Lexicon
from wn_homonymy.dictionaries import KINDS, find_kind
from wn_homonymy.paths import IS_CHECKOUT, RECIPE
from wn_homonymy.release.history import History, read_history
from wn_homonymy.release.wordnet import is_path
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.user_tables import read_text

Proximity = Literal["dot", "cosine", "euclidean"]
MAX_BYTES = 1 << 20


@dataclass(frozen=True)
class DebianPackage:
    package: str
    path: Path


@dataclass(frozen=True, kw_only=True)
class Source:
    path: Path | None = None  # if set, the source is here or nowhere
    file: str = ""  # its place under WN_HOMONYMY_DATA
    downloads: tuple[str, ...] = ()
    debian: DebianPackage | None = None
    license: str = ""
    credit: str = ""
    url: str = ""  # a page about it
    optional: bool = False  # a build may go on without it, if it cannot be fetched
    how: str = ""  # once it is found, in a few words with no path, for the screen and the manifest


@dataclass(frozen=True, kw_only=True)
class WordnetSource(Source):
    specifier: str = ""  # `oewn:2025+`; may be empty where there is a path

    @property
    def name(self) -> str:
        return self.specifier or (self.path.name if self.path else "")

    @property
    def location(self) -> str | Path:
        return self.path or self.specifier


@dataclass(frozen=True, kw_only=True)
class DictionarySource(Source):
    kind: str
    name: str = ""  # unique in the recipe; its kind by default
    version: str = ""
    checksum: str = ""  # as `dictionary_digest` gives it
    address: str = ""  # of an online dictionary

    @property
    def location(self) -> str | Path:
        return self.address if KINDS[self.kind].online else self.path or ""


DTD = Source(
    file="schemas/WN-LMF-1.4.dtd", downloads=("https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd",)
)


@dataclass(frozen=True)
class Recipe:
    path: Path
    wordnets: tuple[WordnetSource, ...]
    dictionaries: tuple[DictionarySource, ...]
    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    proximity: Proximity = "dot"
    lmf: tuple[str, ...] = ()
    rdf: tuple[str, ...] = ()
    evidence: Path | None = None
    ids: Path | None = None
    reviews: Path | None = None
    previous: Path | None = None
    dtd: Source = DTD
    # What the command line put in place of the recipe's lists.
    named_wordnets: tuple[str, ...] = ()
    named_dictionaries: tuple[str, ...] = ()

    @property
    def is_shipped(self) -> bool:
        return self.path.resolve() == RECIPE.resolve()

    @property
    def review_file(self) -> Path:
        """The file to which `review read` adds."""
        # An installed package is no place for a user's work: an upgrade would remove it.
        return self.reviews if self.reviews and (IS_CHECKOUT or not self.is_shipped) else Path("reviews.tsv")

    def lmf_bases(self, lexicons: list[Lexicon]) -> list[Lexicon]:
        """Which of the wordnets that were read get an extension: those in `lmf`, or else all."""
        return [lexicon for lexicon in lexicons if lexicon.specifier in self.lmf] or lexicons

    def rdf_bases(self, lexicons: list[Lexicon]) -> list[Lexicon]:
        """Which of the wordnets that were read get RDF: those in `rdf`, or else the last."""
        return [lexicon for lexicon in lexicons if lexicon.specifier in self.rdf] or lexicons[-1:]

    def history(self) -> History:
        return read_history(self.ids, self.previous)


def read_recipe(location: Path | str | None = None) -> Recipe:
    path = Path(location or RECIPE)

    def to_path(_: type, written: str) -> Path:
        return path.parent.absolute() / _path(written)

    try:
        written = tomllib.loads(re.sub(r"\r\n?", "\n", read_text(path, MAX_BYTES).text).replace("\xa0", " "))
        recipe = msgspec.convert({**written, "path": path.name}, Recipe, dec_hook=to_path)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = "Text goes in straight quotes, and a path with backslashes in single ones."
        raise InputError(path, f"is not TOML: {error}. {advice}") from error
    except msgspec.ValidationError as error:
        choices = f". Use one of: {', '.join(get_args(Proximity))}" if "$.proximity" in str(error) else ""
        raise InputError(path, f"is not a recipe: {error}{choices}".replace("`$.", "`")) from error
    model_folder = to_path(Path, recipe.model)
    recipe = replace(
        recipe,
        dictionaries=_named(recipe.dictionaries),
        model=str(model_folder) if recipe.model and model_folder.is_dir() else recipe.model,
    )
    if fault := next(_faults(recipe, written), None):
        raise InputError(path, fault)
    return with_fallbacks(recipe, recipe.is_shipped)


def with_fallbacks(recipe: Recipe, allowed: bool) -> Recipe:
    return replace(
        recipe,
        wordnets=tuple(replace(source, optional=allowed) for source in recipe.wordnets),
        dictionaries=tuple(replace(source, optional=allowed) for source in recipe.dictionaries),
    )


def with_overrides(
    recipe: Recipe,
    wordnets: Sequence[str] = (),
    dictionaries: Sequence[str] = (),
    model: str | None = None,
    proximity: Proximity | None = None,
) -> Recipe:
    """The recipe as the command line changes it. Sources that are named replace the recipe's list."""
    named_wordnets = tuple(_wordnet(recipe, str(text)) for text in dict.fromkeys(wordnets))
    named_dictionaries = _named([_dictionary(recipe, text) for text in dict.fromkeys(dictionaries)])
    return replace(
        recipe,
        wordnets=named_wordnets or recipe.wordnets,
        dictionaries=named_dictionaries or recipe.dictionaries,
        model=model or recipe.model,
        proximity=proximity or recipe.proximity,
        lmf=() if wordnets else recipe.lmf,
        rdf=() if wordnets else recipe.rdf,
        named_wordnets=tuple(map(str, wordnets)),
        named_dictionaries=tuple(dictionaries),
    )


def _path(written: str) -> Path:
    return Path(os.path.expanduser(written))  # noqa: PTH111 (pathlib's raises on the name `~$words.csv`)


def _wordnet(recipe: Recipe, text: str) -> WordnetSource:
    if is_path(text):
        return WordnetSource(path=_path(text).absolute())
    listed = next((source for source in recipe.wordnets if source.specifier == text), None)
    return replace(listed, optional=False) if listed else WordnetSource(specifier=text)


def _dictionary(recipe: Recipe, text: str) -> DictionarySource:
    kind, _, location = text.partition("=")
    online = find_kind(kind).online
    listed = next((source for source in recipe.dictionaries if source.kind == kind), None)
    if listed and not location:
        return replace(listed, optional=False)
    if not (location or online):
        raise HomonymyError(f"Say where the dictionary is: --dictionary {kind}=PATH")
    source = DictionarySource(kind=kind)
    if listed and kind != "table":  # one table says nothing about who wrote another
        source = replace(source, license=listed.license, credit=listed.credit, url=listed.url)
    if online:
        return replace(source, address=location)
    return replace(source, path=_path(location).absolute())


def _named(sources: Sequence[DictionarySource]) -> tuple[DictionarySource, ...]:
    """Give each a name, `table`, `table-2` and so on, and what is known of any dictionary of its kind."""
    named: list[DictionarySource] = []
    for source in sources:
        number = 1 + sum(earlier.kind == source.kind for earlier in named)
        name = source.name or (f"{source.kind}-{number}" if number > 1 else source.kind)
        kind = KINDS.get(source.kind) or source
        license, credit = source.license or kind.license, source.credit or kind.credit
        named.append(replace(source, name=name, license=license, credit=credit))
    return tuple(named)


def _faults(recipe: Recipe, written: dict[str, Any]) -> Iterator[str]:
    yield from _unknown_keys(written, Recipe, "path", "named_wordnets", "named_dictionaries")
    yield from _unknown_keys(written.get("dtd", {}), Source, "optional", "how")
    for section, shape in ("wordnets", WordnetSource), ("dictionaries", DictionarySource):
        names = [source.name for source in getattr(recipe, section)]
        if not names:
            yield f"names no {section}"
        for table in written[section]:
            yield from _unknown_keys(table, shape, "optional", "how")
        yield from (f"two {section} are named {name}" for name, n in Counter(names).items() if n > 1)
    if not all(source.name for source in recipe.wordnets):
        yield "each wordnet needs a specifier or a path"
    if all(specifiers := {source.specifier for source in recipe.wordnets}):
        strangers = sorted({*recipe.lmf, *recipe.rdf} - specifiers)
        yield from (f"{name} is in lmf or rdf, but not among the wordnets" for name in strangers)
    for source in recipe.dictionaries:
        if source.kind not in KINDS:
            yield f"{source.kind!r} is not a kind of dictionary. The kinds are: {', '.join(KINDS)}."
        elif not (
            source.path or source.file or source.downloads or source.debian or KINDS[source.kind].online
        ):
            yield f"the dictionary {source.name} needs a path, a file or downloads"
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", source.name):  # it becomes a file's name
            yield f"the name {source.name!r} may have only lower-case letters, digits, - and _"


def _unknown_keys(table: dict[str, Any], shape: type, *internal: str) -> Iterator[str]:
    known = [field.name for field in fields(shape) if field.name not in internal]
    return (f"the key {key!r} is not one of: {', '.join(known)}" for key in table if key not in known)
