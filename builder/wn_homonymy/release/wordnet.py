"""What `--wordnet` names: a file or folder, else a wordnet in the user's `wn`, else one of a release's."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wn_homonymy.core.sense import Base, Lexicon, Sense
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.wordnets import installed_english, read_base, read_word
from wn_homonymy.wordnets.database import HOW_TO_GET_ONE, database_path

_MOST_QUERIES = 2000  # words read one by one from `wn`, which take as long as reading it whole


@dataclass(eq=False)
class Wordnet:
    """A wordnet at hand. Unless it is a file, it is read only when its senses are asked for."""

    lexicon: Lexicon
    source: Base | Release | None = None  # a file's senses, the release that stores them, or None for `wn`
    _queries: int = 0

    @property
    def has_glosses(self) -> bool:
        return not isinstance(self.source, Release)

    @cached_property
    def base(self) -> Base:
        if isinstance(self.source, Release):
            return self.source.base(self.lexicon.specifier)
        return self.source or read_base(self.lexicon.specifier)

    def senses(self, wordform: str) -> tuple[Sense, ...]:
        if isinstance(self.source, Release):
            return self.source.senses(wordform, self.lexicon.specifier)
        self._queries += 1
        if self.source or self._queries > _MOST_QUERIES:
            return self.base.words.get(wordform, ())
        return read_word(self.lexicon.specifier, wordform)

    @property
    def stamp(self) -> object:
        """For a cache's key, if the senses are not a release's. `wn`'s database is too large to digest."""
        if self.source:
            return self.source.digest if isinstance(self.source, Base) else None
        status = database_path().stat()
        return status.st_ino, status.st_size, status.st_mtime_ns


def is_path(name: str | Path) -> bool:
    """Whether a name is meant as a file or folder, even one that is missing, and not as a specifier."""
    if isinstance(name, Path):
        return True
    return Path(name).exists() or Path(name).name != name or ".xml" in name or ".tar" in name


def at_hand(release: Release | None = None, name: str | None = None) -> list[Wordnet]:
    """Those that a specifier or an id fits: `wn`'s before the release's, its default, then the latest."""
    default = release and release.manifest.rdf_base
    found = [Wordnet(lexicon) for lexicon in reversed(installed_english())]
    found += [Wordnet(lexicon, release) for lexicon in reversed(release.lexicons if release else ())]
    found.sort(key=lambda x: (not x.has_glosses, x.lexicon.specifier != default))
    return [x for x in found if not name or name in (x.lexicon.specifier, x.lexicon.id)]


def find_wordnet(name: str | Path | None, release: Release | None = None) -> Wordnet:
    """With no name, the release's default wordnet."""
    if name and is_path(name):
        base = read_base(Path(name))
        return Wordnet(base.lexicon, base)
    if found := at_hand(release, str(name or (release.manifest.rdf_base if release else ""))):
        return found[0]
    known = ", ".join(sorted({x.lexicon.specifier for x in at_hand(release)}))
    advice = f"choose one of {known}" if known else f"`wn` has no English one. {HOW_TO_GET_ONE}"
    raise HomonymyError(f"{name} is neither a file nor a wordnet at hand; {advice}")
