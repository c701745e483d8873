"""Finds the sources that a recipe names: on this machine if they are here, or else by download."""

import logging
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from wn_homonymy.dictionaries import KINDS, default_address, dictionary_digest
from wn_homonymy.dictionaries.digest import contents_digest
from wn_homonymy.paths import data_folder
from wn_homonymy.pipeline.recipe import DictionarySource, Recipe, Source, WordnetSource
from wn_homonymy.support.downloads import UnavailableError, download
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.wordnets.database import find_lexicon, installed_english

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Located:
    location: str | Path  # for `read_base` or `read_dictionary`
    how: str  # a few words with no path, for the screen and the manifest
    credit: str = ""


def locate_wordnets(recipe: Recipe) -> list[Located]:
    """The wordnets, in order. An optional one that cannot be had gives way to Debian's, or is left out."""
    found = []
    for source in recipe.wordnets:
        try:
            located = _given(source) or _installed(source) or _downloaded_wordnet(source)
            found.append(replace(located, credit=source.credit))
        except UnavailableError as error:
            if not source.optional:
                raise UnavailableError(f"Cannot get the wordnet {source.name}: {error}.") from error
            # Debian's WordNet has other offsets, so it is a last resort and not the same lexicon.
            if stand_in := _debian(source):
                found.append(stand_in)
            instead = "Debian's WordNet is read in its place" if stand_in else "It is left out"
            log.warning("Cannot get %s: %s. %s.", source.name, error, instead)
    if not found:
        raise UnavailableError(
            "No wordnet is on this machine, and none can be downloaded. Name one with --wordnet, "
            "set WN_HOMONYMY_DATA, or install Debian's wordnet-base and wordnet-sense-index."
        )
    return found


def locate_dictionary(source: DictionarySource) -> Located | None:
    """The dictionary, held to its checksum. None if it is optional and cannot be had."""
    if KINDS[source.kind].online:
        return Located(source.address or default_address(source.kind), "online")
    if found := _given(source) or _debian(source):
        _verify(source, Path(found.location))
        return found
    try:
        if not source.downloads:
            raise UnavailableError(_not_here(source))
        return Located(
            download(source.downloads, partial(_verify, source), not source.optional), "downloaded"
        )
    except UnavailableError as error:
        if not source.optional:
            raise UnavailableError(f"Cannot get the dictionary {source.name}: {error}.") from error
        log.warning("Cannot get %s: %s.", source.name, error)
        return None


def _given(source: Source) -> Located | None:
    if source.path:
        if not source.path.exists():
            raise InputError(source.path, "no such file or folder")
        return Located(source.path, "named file")
    if (folder := data_folder()) and not folder.is_dir():
        raise InputError(folder, "WN_HOMONYMY_DATA names this folder, which does not exist")
    if folder and source.file and (folder / source.file).exists():
        return Located(folder / source.file, "data folder")
    return None


def _debian(source: Source) -> Located | None:
    present = source.debian and source.debian.path.exists()
    return Located(source.debian.path, "Debian package") if source.debian and present else None


def _installed(source: WordnetSource) -> Located | None:
    if any(source.specifier in (lexicon.specifier, lexicon.id) for lexicon in installed_english()):
        return Located(find_lexicon(source.specifier).specifier, "wn database")
    return None


def _downloaded_wordnet(source: WordnetSource) -> Located:
    failure = UnavailableError(_not_here(source))
    for mirror in source.downloads or _indexed_addresses(source.specifier):
        try:
            # No checksum is published. Reading the compressed file to its end checks the one inside it.
            verify = partial(contents_digest, "wordnet")
            return Located(download([mirror], verify, not source.optional), "downloaded")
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


def _verify(source: DictionarySource, path: Path) -> None:
    digest = dictionary_digest(source.kind, path)
    if source.checksum and digest != source.checksum.lower():
        raise InputError(
            path,
            f"wrong checksum for {source.name}: the recipe expects {source.checksum}, but the contents give "
            f"{digest}. Get the recipe's version, or name this one with --dictionary {source.kind}=PATH.",
        )
