"""What a wordform's page shows."""

from collections import Counter
from functools import cache, partial
from itertools import groupby

from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.reading.explain import explain
from wn_homonymy.reading.glosses import with_glosses
from wn_homonymy.release.wordnet import Wordnet
from wn_homonymy.view import View
from wn_homonymy.web.catalogue import Catalogue, by_number
from wn_homonymy.web.descent import descent_trees

MOST_RELATIVES = 24  # of one kind; a family may have thousands


class WordPages:
    def __init__(self, view: View, catalogue: Catalogue, kinship: Kinship) -> None:
        self._view, self._catalogue, self._kinship = view, catalogue, kinship
        self._lemma = cache(partial(view.release.layer.lemma, variant=view.variant))

    def values(self, form: str, lender: Wordnet | None) -> dict[str, object]:
        release, variant = self._view.release, self._view.variant
        word, senses = self._catalogue.word(form), self._catalogue.senses(form)
        values = {
            "wordform": form,
            "retired": self._catalogue.retired.get(form, ()),
            "elsewhere": self._catalogue.elsewhere(form),
        }
        if not (word and word.lemmas):
            return values | {"word": None, "title": form}
        senses = with_glosses(senses, lender, release.layer) if lender else senses
        explained = explain(release, senses, variant, why=True)
        lemmas = by_number(explained.lemmas)
        rows = release.layer.placements[form]
        counts = Counter(name for name, _ in {pair for row in rows for pair in row.lemma_ids.items()})
        return values | {
            "word": explained,
            "title": ", ".join(sorted({sense.spelling for sense in senses}, reverse=True)),
            "lemmas": lemmas,
            "hues": {lemma.id: f"hue{place % 6}" for place, lemma in enumerate(lemmas)},
            "trees": descent_trees(lemmas, self._lemma),
            "relatives": {lemma.id: self._relatives(lemma) for lemma in lemmas},
            "authorities": {lemma.id: found for lemma in lemmas if (found := _authorities(lemma))},
            "has_confidence": len(senses) > 1 and any(x.confidence for y in lemmas for x in y.senses),
            "reviews": {(x.labeller_kind, x.labeller, x.certainty): 0 for x in lemmas if x.labeller_kind},
            "counts": {name: counts[name] for name in VARIANTS if name in counts} if len(senses) > 1 else {},
        }

    def _relatives(self, lemma: Lemma) -> dict[str, tuple[list[Lemma], int]]:
        """Each kind that it has, with the nearest and commonest of them and the number of the others."""

        def found(ids: tuple[str, ...]) -> list[Lemma]:
            return [relative for relative in map(self._lemma, ids) if relative]

        kinds = {
            "Made from": found(lemma.parents),
            "Also spelt": found(lemma.respellings),
            "Family": [
                x for x in self._kinship.family(lemma) if x.id not in (*lemma.parents, *lemma.respellings)
            ],
            "Doublets": found(lemma.doublets),
            "Homophones": found(lemma.homophones),
        }
        kinds["Family"].sort(key=lambda x: (" " in x.wordform, lemma.id not in x.parents, -(x.count or 0)))
        return {kind: (x[:MOST_RELATIVES], len(x[MOST_RELATIVES:])) for kind, x in kinds.items() if x}


def _authorities(lemma: Lemma) -> list[tuple[str, list[str]]]:
    """Who states its origin: each source, with the languages of the steps that it gives."""
    steps = groupby(lemma.descent, lambda etymon: etymon.source)
    found = [(source, [etymon.language for etymon in etymons]) for source, etymons in steps if source]
    return found or ([(lemma.origin_source, [])] if lemma.origin_source else [])
