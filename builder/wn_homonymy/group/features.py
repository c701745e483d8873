"""What is known about each pair of a wordform's senses, as one matrix a feature."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from wn_homonymy.core.evidence import STATED, EntryFacts
from wn_homonymy.group.paper import origins_differ
from wn_homonymy.group.votes import Array, Vote, soften, trust, vote
from wn_homonymy.group.word_evidence import WordEvidence

Features = dict[str, Array]
Word = Sequence[EntryFacts]

# Every other kind lists today's senses by etymology, and shares the weights of Wiktionary.
_WEIGHED_AS = {"gcide": "gcide", "chambers": "chambers"}
_CLOSE = 0.4  # the cosine above which a sibling draws a sense after it
_STATED_COSINE = 0.9
_MOST_SENSES = 50  # the reviews say too little about larger wordforms


def similarity(word: WordEvidence) -> Array:
    matrix = np.eye(len(word.keys))
    for i, row in enumerate(word.siblings.similarity):
        matrix[i, :i] = matrix[:i, i] = np.array(row) / 100
    return matrix


def own_features(word: WordEvidence) -> Features:
    size, pos = len(word.keys), np.array(word.pos)
    alike = similarity(word) - np.eye(size)
    derived = _marked(size, word.siblings.derivations)
    closeness = derived + _marked(size, word.siblings.related) / 2 + 2 * (alike - _CLOSE).clip(0)
    features = {
        "bias": np.ones((size, size)),
        "letters": np.full((size, size), np.log(len(word.wordform))),
        "senses": np.full((size, size), np.log(min(size, _MOST_SENSES))),
        "other_pos": (pos[:, None] != pos).astype(float),
        "similarity": alike,
        "derivation": derived,
        "sound_apart": _marked(size, word.siblings.sound_apart),
    }
    together = apart = np.zeros((size, size))
    for dictionary in word.dictionaries:
        cast, kind = vote(dictionary, closeness), _WEIGHED_AS.get(dictionary.kind, "wiktionary")
        same_word = np.eye(len(cast.words))
        said = {
            f"{kind}_together": cast.between(same_word),
            f"{kind}_apart": cast.between(1 - same_word),
            f"{kind}_rivals": _between_words(cast, _share_a_pos),
            "origins_differ": _between_words(cast, _differ_in_origin),
        }
        features |= {name: features.get(name, 0) + value for name, value in said.items()}
        together, apart = together + said[f"{kind}_together"], apart + said[f"{kind}_apart"]
    return features | _company(together, apart, derived, alike)


def _between_words(cast: Vote, test: Callable[[Word, Word], bool]) -> Array:
    return cast.between(
        np.array([[a is not b and test(a, b) for b in cast.words] for a in cast.words], float)
    )


def _share_a_pos(left: Word, right: Word) -> bool:
    """Two nouns in separate entries are rivals. A noun and a verb are often just printed apart."""
    return any(a.definitions.keys() & b.definitions.keys() for a in left for b in right)


def _differ_in_origin(left: Word, right: Word) -> bool:
    return origins_differ([entry.etymology for entry in left], [entry.etymology for entry in right])


def _company(together: Array, apart: Array, derived: Array, alike: Array) -> Features:
    """The same questions, asked of the senses among which the dictionaries put each of the two."""
    prior, others = 0.25, 1 - np.eye(len(alike))
    company = ((together + derived) / (together + apart + derived + prior)) ** 2
    np.fill_diagonal(company, 1)
    company /= company.sum(axis=1, keepdims=True)
    return {
        "company_apart": company @ (apart / (together + apart + prior)) @ company.T,
        "company_similarity": company @ alike @ company.T / np.maximum(company @ others @ company.T, 1e-3),
    }


def stem_features(word: WordEvidence, stems: Mapping[str, Array]) -> Features:
    """Senses are as far apart as the senses of the stem on which they are built."""
    apart = np.zeros((len(word.keys),) * 2)
    for stem, rows in word.siblings.stems.items():
        if stem in stems:
            closeness = np.where(np.array(rows) == STATED, _STATED_COSINE, np.array(rows) / 100)
            weighted = soften(closeness) * trust(closeness.max(axis=1))[:, None]
            apart = np.maximum(apart, weighted @ stems[stem] @ weighted.T)
    return {"stem_apart": apart}


def _marked(size: int, pairs: Iterable[tuple[int, int]]) -> Array:
    matrix = np.zeros((size, size))
    for i, j in pairs:
        matrix[i, j] = matrix[j, i] = 1
    return matrix
