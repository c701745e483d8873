"""Why a word as someone typed it is not in the layer."""

import difflib

from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import at_hand
from wn_homonymy.support.text import as_typed

_MAX_LETTERS = 100
_SCOPE = "The layer covers lower-case single words with two or more senses."


def why_not(release: Release, typed: str) -> str:
    if not typed or len(typed) > _MAX_LETTERS:
        return "give one word, such as bank"
    wordform, known = as_typed(typed), release.layer.placements
    if "%" in typed:
        return f"{typed!r} looks like a sense key. Look up its word, {wordform.partition('%')[0]!r}."
    if len(parts := wordform.replace("_", " ").split()) > 1:
        return f"{typed!r} is more than one word. {_SCOPE}{_hint('Try', [x for x in parts if x in known])}"
    stems = _hint("It may be a form of", [stem for stem in _stems(wordform) if stem in known])
    for wordnet in at_hand():
        lexicon = wordnet.lexicon
        for form in dict.fromkeys((typed, wordform, wordform.capitalize(), wordform.upper())):
            if senses := wordnet.senses(form):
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
