"""Put the five variants together as a layer. Its lemmas have no origins yet."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from wn_homonymy.core.evidence import Evidence
from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma, Status
from wn_homonymy.core.review import ReviewedLemma, Reviews
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.group.confidence import confidences
from wn_homonymy.group.consensus import Consensus, consensus
from wn_homonymy.group.curated import curate
from wn_homonymy.group.naming import Grouped, Registry
from wn_homonymy.group.paper import paper_variants
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.group.rules import COMMON_WORD, rule_labels
from wn_homonymy.group.votes import strength
from wn_homonymy.group.word_evidence import WordEvidence, word_evidence
from wn_homonymy.release.history import History
from wn_homonymy.support.partitions import Partition, partition
from wn_homonymy.support.progress import progress
from wn_homonymy.wordnets.inventory import Inventory, Meaning

_PAPERS = [variant for variant, rules in VARIANTS.items() if rules.is_papers]


def group(
    inventory: Inventory,
    evidence: Evidence,
    reviews: Reviews,
    history: History,
    parameters: Parameters,
    *,
    has_counts: bool = False,
) -> tuple[Layer, list[IdEvent]]:
    """The layer, and the record of ids with this release's added.

    `has_counts` says that the wordnets count their senses, which a few of their words may not show.
    """
    estimates = {found.word.wordform: found for found in consensus(word_evidence(evidence), parameters)}
    has_counts = has_counts or any(
        meaning.count for meanings in inventory.words.values() for meaning in meanings
    )
    registry = Registry(history, inventory)
    placements, lemmas = {}, {}
    for wordform, meanings in progress(inventory.words.items(), "Grouping"):
        estimate, review = estimates.pop(wordform, None), reviews.get(wordform, ())
        keys = [meaning.key for meaning in meanings]
        automatic = _automatic(meanings, estimate)
        labels = curate(keys, automatic, estimate, review) if review else automatic
        curated = partition(labels) if review else automatic
        grouped: dict[Variant, Grouped] = {}
        if estimate:
            papers = [meaning.key for meaning in meanings if meaning.papers_keys]
            grouped = {v: (papers, x) for v, x in zip(_PAPERS, paper_variants(estimate.word), strict=True)}
        grouped |= {"consensus": (keys, automatic), "curated": (keys, curated)}

        ids = registry.name(wordform, grouped)
        judged = confidences(keys, automatic, curated, estimate, review, parameters)
        placements[wordform] = tuple(
            _placement(meaning, place, ids, *judgement)
            for meaning, judgement in zip(meanings, judged, strict=True)
            for place in range(len(meaning.keys))
        )
        reviewed = dict(zip(ids["curated"].values(), labels, strict=True))
        word = estimate.word if estimate else None
        lemmas[wordform] = tuple(_lemmas(meanings, ids, word, reviewed, has_counts))
    if history.is_cut:
        for wordform in sorted(history.placements.keys() - inventory.words.keys()):
            registry.name(wordform, {})
    return Layer(placements, lemmas), registry.events


def _automatic(meanings: Sequence[Meaning], estimate: Consensus | None) -> Partition:
    """`consensus`: the model for the senses in the paper's scope, and the rules for the others."""
    if len(meanings) == 1:
        return (0,)
    if estimate and len(estimate.groups) == len(meanings):
        return estimate.groups
    labels = rule_labels(meanings)
    if not estimate:
        return partition(labels)
    groups = dict(zip(estimate.word.keys, estimate.groups, strict=True))
    largest = Counter(estimate.groups).most_common(1)[0][0]
    pairs = zip(meanings, labels, strict=True)
    return partition(groups.get(m.key, largest if label == COMMON_WORD else label) for m, label in pairs)


def _placement(
    meaning: Meaning,
    place: int,
    ids: Mapping[Variant, Mapping[str, str]],
    confidence: float | None,
    basis: Basis,
) -> Placement:
    """The row for one of a meaning's keys."""
    covering = (v for v in ids if place < meaning.papers_keys or not VARIANTS[v].is_papers)
    lemma_ids = {variant: ids[variant][meaning.key] for variant in covering}
    marks = tuple(meaning.ilis), tuple(meaning.gloss_digests)
    return Placement(
        meaning.keys[place], meaning.sense.wordform, meaning.pos, confidence, basis, lemma_ids, *marks
    )


def _lemmas(
    meanings: Sequence[Meaning],
    ids: Mapping[Variant, Mapping[str, str]],
    word: WordEvidence | None,
    reviewed: Mapping[str, Hashable],
    has_counts: bool,
) -> Iterator[Lemma]:
    wordform, by_key = meanings[0].sense.wordform, {meaning.key: meaning for meaning in meanings}
    best = {
        is_papers: _best_entries(word, in_context=not is_papers) if word else []
        for is_papers in (True, False)
    }
    for variant, lemma_of in ids.items():
        rules = VARIANTS[variant]
        members: dict[str, list[Meaning]] = {}
        for key, id in lemma_of.items():
            members.setdefault(id, []).append(by_key[key])
        for id, found in members.items():
            entries = tuple({entry: 0 for key, entry in best[rules.is_papers] if lemma_of[key] == id})
            unfound = not entries and any(meaning.papers_keys for meaning in found)
            lemma = Lemma(
                id,
                wordform,
                variant,
                Status.NO_EVIDENCE if unfound else Status.AUTOMATIC,
                entries=entries,
                spellings=(wordform,)
                if rules.is_papers
                else tuple({x: 0 for m in found for x in m.spellings}),
                count=sum([meaning.count for meaning in found]) if has_counts else None,
            )
            review = reviewed[id] if rules.is_reviewed else None
            yield _with_review(lemma, review) if isinstance(review, ReviewedLemma) else lemma


def _best_entries(word: WordEvidence, *, in_context: bool) -> list[tuple[str, str]]:
    """Pairs of a sense's key and its entry in a dictionary. The paper aligns by the bare gloss."""
    return [
        (key, f"{dictionary.name}:{(max(found, key=strength) if in_context else found[0]).entry}")
        for dictionary in word.dictionaries
        for key, found in zip(word.keys, dictionary.candidates, strict=True)
        if found
    ]


def _with_review(lemma: Lemma, review: ReviewedLemma) -> Lemma:
    return replace(
        lemma,
        status=Status.REVIEWED,
        labeller_kind=review.labeller_kind,
        labeller=review.labeller,
        reason=review.reason,
        certainty=review.certainty,
        guideword=review.guideword,
    )
