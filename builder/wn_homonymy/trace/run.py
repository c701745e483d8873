"""Give each lemma of a layer its origin, its kin and its sounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from wn_homonymy.core.evidence import Evidence, Origins
from wn_homonymy.core.layer import Layer
from wn_homonymy.core.lemma import SPELLING, Etymon, Lemma
from wn_homonymy.core.review import ReviewedLemma, Reviews
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.trace.acyclic import Acyclic
from wn_homonymy.trace.chains import ENGLISH
from wn_homonymy.trace.choice import Chooser, Origin
from wn_homonymy.trace.claims import Sources
from wn_homonymy.trace.doublets import doublets
from wn_homonymy.trace.etymons import Line, descents
from wn_homonymy.trace.origins import gather_origins, stated_wordforms
from wn_homonymy.trace.respellings import affixes_as_spelt, spellings_of_words
from wn_homonymy.trace.reviewed import Reviewed
from wn_homonymy.trace.sounds import add_sounds
from wn_homonymy.wordnets.inventory import Inventory

_NO_CLAIMS = Origins()
_PLAIN_ORIGIN = ("formation", "origin", "origin_code", "etymon", "origin_source", "affixes", "is_guess")


def trace(layer: Layer, inventory: Inventory, evidence: Evidence, reviews: Reviews) -> Layer:
    tracer = Tracer(layer, inventory, evidence, reviews)
    traced = {"consensus": tracer.lemmas("consensus"), "curated": tracer.lemmas("curated")}
    lemmas = dict(layer.lemmas)
    for wordform in tracer.records:
        lemmas[wordform] = tuple(
            [
                _like_consensus(lemma, layer, traced["consensus"])
                if VARIANTS[lemma.variant].is_papers
                else traced[lemma.variant][lemma.id]
                for lemma in lemmas[wordform]
            ]
        )
    return Layer(layer.placements, lemmas)


def _like_consensus(lemma: Lemma, layer: Layer, consensus: Mapping[str, Lemma]) -> Lemma:
    rows = layer.placements[lemma.wordform]
    ids = [row.lemma_ids["consensus"] for row in rows if row.lemma_ids.get(lemma.variant) == lemma.id]
    model = consensus[max(ids, key=ids.count) if len(set(ids)) > 1 else ids[0]]
    return replace(lemma, **{name: getattr(model, name) for name in _PLAIN_ORIGIN})


@dataclass
class Tracer:
    layer: Layer
    inventory: Inventory
    evidence: Evidence
    reviews: Reviews

    def __post_init__(self) -> None:
        stored = self.evidence.origins
        known = stored.words if stored else gather_origins(Sources(self.inventory, self.evidence))
        forms = {*stated_wordforms(self.inventory), *self.reviews}
        self.records = {form: known.get(form, _NO_CLAIMS) for form in self.inventory.words if form in forms}

    def lemmas(self, variant: Variant) -> dict[str, Lemma]:
        """The variant's lemmas of the stated wordforms, traced afresh."""
        chooser = Chooser(self.layer, variant, self.inventory)
        lemmas = {x.id: x for form in self.records for x in self.layer.lemmas[form] if x.variant == variant}
        reviewed = dict(self._reviewed(chooser)) if VARIANTS[variant].is_reviewed else {}
        spellings = spellings_of_words(self.records, chooser)
        origins = self._origins(lemmas, chooser, reviewed, spellings)
        lines = [
            Line(_homonymous(lemmas[id], chooser), id, origin)
            for id, origin in origins.items()
            if origin.steps and spellings.get(id, [id])[0] == id
        ]
        descent = descents(lines)
        for id, lemma in lemmas.items():
            word = spellings.get(id, [id])
            if (origin := origins.get(word[0])) or len(word) > 1:
                others = tuple([other for other in word if other != id])
                if origin and origin.affixes and others:
                    origin = replace(origin, affixes=affixes_as_spelt(origin.affixes, lemma.wordform))
                lemmas[id] = _traced(lemma, origin, descent.get(word[0], ()), others)
        for id, found in doublets(lemmas.values()).items():
            lemmas[id] = replace(lemmas[id], doublets=tuple(found))
        meanings = {
            id: [chooser.words[form][place] for place in places]
            for form in self.records
            for id, places in chooser.members(form).items()
        }
        said = {id: x.pronunciations for id, x in reviewed.items() if x.pronunciations is not None}
        return add_sounds(lemmas, meanings, self.evidence.sounds.words if self.evidence.sounds else {}, said)

    def _reviewed(self, chooser: Chooser) -> Iterator[tuple[str, ReviewedLemma]]:
        for wordform in self.reviews.keys() & self.records.keys():
            named = {key: review for review in self.reviews[wordform] for key in review.senses}
            for id, places in chooser.members(wordform).items():
                keys = (chooser.words[wordform][place].key for place in places)
                if review := next((named[key] for key in keys if key in named), None):
                    yield id, review

    def _origins(
        self,
        lemmas: Mapping[str, Lemma],
        chooser: Chooser,
        reviewed: Mapping[str, ReviewedLemma],
        spellings: Mapping[str, Sequence[str]],
    ) -> dict[str, Origin]:
        """For the first spelling of each word, the best origin that closes no cycle."""

        def candidates(id: str) -> Iterator[Origin]:
            wordform = lemmas[id].wordform
            record = self.records[wordform]
            claims = chooser.claims(wordform, id, record)
            automatic = (chooser.origin(wordform, id, claim, record) for claim in claims)
            if id not in reviewed:
                return automatic
            own = Reviewed(id, reviewed[id], record, chooser, self.evidence.descent).origins(claims)
            return iter(sorted([*own, *automatic], key=lambda origin: origin.rank))

        best = []
        for id in lemmas:
            if id not in spellings:
                waiting = candidates(id)
            elif spellings[id][0] == id:
                waiting = iter(
                    sorted((x for other in spellings[id] for x in candidates(other)), key=_fullness)
                )
            else:
                continue
            if origin := next(waiting, None):
                best.append((origin, id, waiting))
        graph, origins = Acyclic(), {}
        for origin, id, waiting in sorted(best, key=lambda found: found[0].rank):
            while origin and origin.parents:
                if graph.add(id, [spellings.get(parent, [parent])[0] for parent in origin.parents]):
                    break
                origin = next(waiting, None)
            if origin:
                origins[id] = origin
        return origins


def _fullness(origin: Origin) -> tuple[int, bool, int, bool]:
    """Of two spellings' origins: the longer descent, and the parents that more than spelling vouches for."""
    return origin.rank, origin.is_guess, -len(origin.steps), origin.source == SPELLING


def _homonymous(lemma: Lemma, chooser: Chooser) -> str:
    is_common = lemma.wordform in lemma.spellings
    return lemma.wordform if is_common and len(chooser.members(lemma.wordform)) > 1 else ""


def _traced(
    lemma: Lemma, origin: Origin | None, descent: tuple[Etymon, ...], others: tuple[str, ...]
) -> Lemma:
    if origin is None:
        return replace(lemma, respellings=others)
    language = code = etymon = ""
    if descent:
        language, code, etymon = descent[0].language, descent[0].code, descent[0].form
    elif origin.parts:
        language, code, etymon = "English", ENGLISH, " + ".join(origin.parts)
    return replace(
        lemma,
        formation=str(origin.formation),
        origin=language,
        origin_code=code,
        etymon=etymon,
        origin_source=origin.source,
        parents=origin.parents,
        affixes=origin.affixes,
        is_guess=origin.is_guess,
        descent=descent,
        respellings=others,
    )
