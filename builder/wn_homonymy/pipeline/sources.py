"""Finds the sources that a recipe names: on this machine if they are here, or else by download."""

import logging
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from wn_homonymy.core.sense import Base
from wn_homonymy.dictionaries import KINDS, default_address, dictionary_digest
from wn_homonymy.dictionaries.digest import contents_digest, has_checksum
from wn_homonymy.paths import data_folder
from wn_homonymy.pipeline.recipe import (
    DictionarySource,
    Recipe,
    Source,
    WordnetSource,
    read_recipe,
    with_fallbacks,
    with_overrides,
)
from wn_homonymy.release.wordnet import at_hand
from wn_homonymy.support.downloads import UnavailableError, download
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.text import counted
from wn_homonymy.support.workers import workers
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.packed import count_senses, read_packed

log = logging.getLogger(__name__)
_LARGE_BYTES = 1 << 20
S = TypeVar("S", bound=Source)


def read_wordnets(recipe: Recipe) -> dict[WordnetSource, Base]:
    sources, wordnets = locate_wordnets(recipe), dict[WordnetSource, Base]()
    # Another process would not know of a `wn` database that the caller's script has chosen.
    large = [x for x in sources if x.path and x.path.stat().st_size > _LARGE_BYTES]
    with workers(len(large) > 1) as pool:
        begun = {source: pool.submit(read_packed, source.location) for source in large if len(large) > 1}
        for source in sources:
            base = begun[source].result() if source in begun else read_packed(source.location)
            name = base.lexicon.specifier
            if twins := [other for other in wordnets if wordnets[other].lexicon.specifier == name]:
                raise InputError(source.location, f"is {name}, and so is {twins[0].location}; name it once")
            size = f"{counted(len(base.words), 'wordform')}, {counted(count_senses(base), 'sense')}"
            log.info(f"Wordnet {name} ({source.how}): {size}")
            wordnets[source] = base
    return wordnets


def find_base(specifier: str) -> Base | None:
    """A wordnet with its glosses, found as a build finds it. Debian's may stand in, under its own id."""
    recipe = with_fallbacks(with_overrides(read_recipe(), [specifier]), True)
    try:
        return read_base(locate_wordnets(recipe)[0].location)
    except HomonymyError as error:
        log.debug("%s", error)
        return None


def locate_wordnets(recipe: Recipe) -> list[WordnetSource]:
    """The wordnets, in order. An optional one that cannot be had gives way to Debian's, or is left out."""
    found = []
    for source in recipe.wordnets:
        try:
            found.append(_given(source) or _installed(source) or _downloaded_wordnet(source))
        except UnavailableError as error:
            if not source.optional:
                raise UnavailableError(f"Cannot get the wordnet {source.name}: {error}.") from error
            # Debian's WordNet has other offsets, so it is a last resort and not the same lexicon.
            if stand_in := _debian(replace(source, credit="")):
                found.append(stand_in)
            instead = "Debian's WordNet is read in its place" if stand_in else "It is left out"
            log.warning("Cannot get %s: %s. %s.", source.name, error, instead)
    if not found:
        raise UnavailableError(
            "No wordnet is on this machine, and none can be downloaded. Add --from-evidence, which needs "
            "none; or name one with --wordnet, set WN_HOMONYMY_DATA, or install Debian's wordnet-base "
            "and wordnet-sense-index."
        )
    return found


def locate_dictionary(source: DictionarySource) -> DictionarySource | None:
    """The dictionary, held to its checksum. None if it is optional and cannot be had."""
    if KINDS[source.kind].online:
        return replace(source, address=source.address or default_address(source.kind), how="online")
    if found := _given(source) or _debian(source):
        _verify(found)
        return found
    try:
        if not source.downloads:
            raise UnavailableError(_not_here(source))
        path = download(source.downloads, lambda at: _verify(replace(source, path=at)), not source.optional)
        return replace(source, path=path, how="downloaded")
    except UnavailableError as error:
        if not source.optional:
            raise UnavailableError(f"Cannot get the dictionary {source.name}: {error}.") from error
        log.warning("Cannot get %s: %s.", source.name, error)
        return None


def locate_dtd(source: Source, *, required: bool) -> Path | None:
    try:
        if found := _given(source) or _debian(source):
            return found.path
        if not source.downloads:
            raise UnavailableError(_not_here(source))
        return download(source.downloads[:1], _require_dtd, required)
    except (UnavailableError, InputError) as error:
        if required or source.path:
            raise UnavailableError(f"Cannot get the WN-LMF DTD, which the gate needs: {error}.") from error
        return None


def _require_dtd(path: Path) -> None:
    if b"<!ELEMENT LexicalResource" not in path.read_bytes():
        raise InputError(path, "is not the WN-LMF DTD")


def _given(source: S) -> S | None:
    if source.path:
        if not source.path.exists():
            raise InputError(source.path, "no such file or folder")
        return replace(source, how="named file")
    if (folder := data_folder()) and not folder.is_dir():
        raise InputError(folder, "WN_HOMONYMY_DATA names this folder, which does not exist")
    if folder and source.file and (folder / source.file).exists():
        return replace(source, path=folder / source.file, how="data folder")
    return None


def _debian(source: S) -> S | None:
    path = source.debian and source.debian.path
    return replace(source, path=path, how="Debian package") if path and path.exists() else None


def _installed(source: WordnetSource) -> WordnetSource | None:
    found = at_hand(name=source.specifier)
    return replace(source, specifier=found[0].lexicon.specifier, how="wn database") if found else None


def _downloaded_wordnet(source: WordnetSource) -> WordnetSource:
    failure = UnavailableError(_not_here(source))
    for mirror in source.downloads or _indexed_addresses(source.specifier):
        try:
            # No checksum is published. Reading the compressed file to its end checks the one inside it.
            path = download([mirror], partial(contents_digest, "wordnet"), not source.optional)
            return replace(source, path=path, how="downloaded")
        except UnavailableError as error:
            failure = error
    raise failure


def _indexed_addresses(specifier: str) -> list[str]:
    import wn

    # `wn.config.get_project_info` would create the user's data folder.
    project, _, version = specifier.partition(":")
    index = wn.config.index  # type: ignore[attr-defined]
    versions = index[project]["versions"] if project in index else {}
    if (version := version or next(iter(versions), "")) not in versions:
        known = f" The versions of {project} are: {', '.join(versions)}." if versions else ""
        raise HomonymyError(f"{specifier} is not a file, nor in the `wn` database or index.{known}")
    return list(versions[version]["resource_urls"])


def _not_here(source: Source) -> str:
    if source.debian:
        return f"the package is not installed (sudo apt-get install {source.debian.package})"
    return f"{source.file or 'it'} is not under WN_HOMONYMY_DATA, and has no address to download"


def _verify(source: DictionarySource) -> None:
    digest = dictionary_digest(source.kind, source.location)
    if source.checksum and not has_checksum(source.kind, Path(source.location), source.checksum):
        raise InputError(
            source.location,
            f"wrong checksum for {source.name}: the recipe expects {source.checksum}, but the contents give "
            f"{digest}. Get the recipe's version, or name this one with --dictionary {source.kind}=PATH.",
        )
