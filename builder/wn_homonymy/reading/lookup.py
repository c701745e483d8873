"""From a word as someone typed it to its explanation, with glosses if a wordnet is at hand."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.core.variant import Variant
from wn_homonymy.reading.explain import Explanation, explain
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.text import as_typed
from wn_homonymy.wordnets import installed_english, read_base, read_word

_MAX_LETTERS = 100
_SCOPE = "The layer covers lower-case single words with two or more senses."


@dataclass(frozen=True, slots=True)
class Found:
    explanation: Explanation
    lexicon: Lexicon  # whose senses they are
    has_glosses: bool


def look_up(
    release: Release, word: str, variant: Variant, wordnet: str | None = None, *, why: bool = False
) -> Found:
    """`wordnet` is a file, a lexicon installed in `wn`, or one of the release's own. Capitals are ignored."""
    typed = " ".join(word.split())
    wordform = as_typed(word)
    if wordform not in release.layer.placements:
        raise HomonymyError(_why_not(release, typed))
    for lexicon, senses in _readings(release, wordform, wordnet):
        if senses and (explanation := explain(release, senses, variant, why=why)).lemmas:
            return Found(explanation, lexicon, any(sense.gloss for sense in senses))
    raise HomonymyError(
        f"{wordform!r} is in the layer, but not with senses of {wordnet}. Try another wordnet."
    )


def _readings(
    release: Release, wordform: str, wordnet: str | None
) -> Iterator[tuple[Lexicon, tuple[Sense, ...]]]:
    """The wordform in each wordnet that the user may mean: those with glosses first, and then the newest."""
    if wordnet and Path(wordnet).exists():
        base = read_base(wordnet)
        yield base.lexicon, base.words.get(wordform, ())
        return

    def best_first(lexicons: list[Lexicon]) -> list[Lexicon]:
        named = [x for x in reversed(lexicons) if wordnet in (None, x.specifier, x.id)]
        return sorted(named, key=lambda x: x.specifier != release.manifest.rdf_base)

    installed = installed_english()
    glossed, stored = best_first(installed), best_first(list(release.lexicons))
    if not glossed and not stored:
        known = ", ".join(dict.fromkeys(x.specifier for x in (*installed, *release.lexicons)))
        raise HomonymyError(f"{wordnet} is neither a file nor a wordnet at hand; choose one of {known}")
    yield from ((lexicon, read_word(lexicon.specifier, wordform)) for lexicon in glossed)
    yield from ((lexicon, release.senses(wordform, lexicon.specifier)) for lexicon in stored)


def _why_not(release: Release, typed: str) -> str:
    if not typed or len(typed) > _MAX_LETTERS:
        return "give one word, such as bank"
    wordform, known = as_typed(typed), release.layer.placements
    if "%" in typed:
        return f"{typed!r} looks like a sense key. Look up its word, {wordform.partition('%')[0]!r}."
    if len(parts := wordform.replace("_", " ").split()) > 1:
        return f"{typed!r} is more than one word. {_SCOPE}{_hint('Try', [x for x in parts if x in known])}"
    stems = _hint("It may be a form of", [stem for stem in _stems(wordform) if stem in known])
    for lexicon in reversed(installed_english()):
        for form in dict.fromkeys((typed, wordform, wordform.capitalize(), wordform.upper())):
            if senses := read_word(lexicon.specifier, form):
                if len(senses) == 1:
                    return f"{form!r} has one sense in {lexicon.specifier}, so no homonyms. {_SCOPE}{stems}"
                if form != wordform:
                    return f"{lexicon.specifier} has only {form!r}, with a capital. {_SCOPE}{stems}"
                return f"{form!r} is in {lexicon.specifier}, but the layer was built without it.{stems}"
    hint = stems or _hint("Close to it:", difflib.get_close_matches(wordform, known, cutoff=0.8))
    causes = "it is inflected, has one sense, is a name or is not in WordNet"
    return f"{typed!r} is not in the layer: {causes}. {_SCOPE}{hint}"


def _stems(wordform: str) -> list[str]:
    from wn.morphy import Morphy

    stems = {stem for found in Morphy()(wordform).values() for stem in found} - {wordform}
    undoubled = {stem[:-1] for stem in stems if stem[-1:] == stem[-2:-1]}  # batted
    return sorted(stems | undoubled)


def _hint(opening: str, wordforms: list[str]) -> str:
    return f" {opening} {' or '.join(map(repr, wordforms))}." if wordforms else ""
