"""Put the five variants together as a layer."""

from collections.abc import Iterator, Mapping, Sequence

from wn_homonymy.core.evidence import Evidence
from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma, Status
from wn_homonymy.core.review import ReviewedLemma, Reviews
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.group.consensus import Consensus, confidence, consensus, has_entry
from wn_homonymy.group.curated import Curation, confirmations, curate
from wn_homonymy.group.naming import Registry
from wn_homonymy.group.origins import Provenance, trace
from wn_homonymy.group.paper import paper_variants
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.group.word_evidence import WordEvidence, word_evidence
from wn_homonymy.languages import language
from wn_homonymy.release.history import History
from wn_homonymy.support.partitions import Partition
from wn_homonymy.support.progress import progress
from wn_homonymy.wordnets.inventory import Inventory

_SUREST = 0.999  # nothing here is certain, not even a review


def group(
    inventory: Inventory, evidence: Evidence, reviews: Reviews, history: History, parameters: Parameters
) -> tuple[Layer, list[IdEvent]]:
    """The layer, and the record of ids with this release's added."""
    grouped = progress(consensus(word_evidence(evidence), parameters), "Grouping", len(inventory.words))
    estimates = {estimate.word.wordform: estimate for estimate in grouped}
    registry = Registry(history.events)
    placements, lemmas = {}, {}
    for wordform, meanings in inventory.words.items():
        estimate = estimates.pop(wordform)
        word = estimate.word
        curation = curate(estimate, reviews[wordform]) if wordform in reviews else None
        found = *paper_variants(word), estimate.groups, (curation or estimate).groups
        groups = dict(zip(VARIANTS, found, strict=True))
        ids = _name(word, groups, inventory, history, registry)
        lemmas[wordform] = tuple(_lemmas(word, groups, ids, curation))
        placements[wordform] = tuple(
            Placement(
                key,
                wordform,
                meaning.pos,
                *confirmation,
                {variant: ids[variant][groups[variant][i]] for variant in VARIANTS},
                tuple(meaning.ilis),
                tuple(meaning.gloss_digests),
            )
            for i, (meaning, confirmation) in enumerate(
                zip(meanings, _confidences(estimate, curation, parameters), strict=True)
            )
            for key in meaning.keys
        )
    if history.is_replaced:
        for wordform in sorted(history.placements.keys() - inventory.words.keys()):
            for variant in VARIANTS:
                registry.name(
                    variant,
                    wordform,
                    (),
                    (),
                    (row.lemma_ids[variant] for row in history.placements[wordform]),
                )
    return Layer(placements, lemmas), registry.events


def _name(
    word: WordEvidence,
    groups: Mapping[Variant, Partition],
    inventory: Inventory,
    history: History,
    registry: Registry,
) -> dict[Variant, list[str]]:
    rows = history.placements.get(word.wordform, ())
    renamed = inventory.renaming(word.wordform, history.placements)
    earlier = {renamed[row.sense_key]: row.lemma_ids for row in rows if row.sense_key in renamed}
    return {
        variant: registry.name(
            variant,
            word.wordform,
            groups[variant],
            [earlier[key][variant] if key in earlier else None for key in word.keys],
            (row.lemma_ids[variant] for row in rows),
        )
        for variant in VARIANTS
    }


def _confidences(
    estimate: Consensus, curation: Curation | None, parameters: Parameters
) -> Iterator[tuple[float | None, Basis]]:
    """Each sense's confidence and basis."""
    word = estimate.word
    confirmed = confirmations(curation.groups, estimate.groups) if curation else ()
    several = any(len({c.entry for found in w.candidates for c in found}) > 1 for w in word.dictionaries)
    for i, (aligned, chance) in enumerate(
        zip(has_entry(word), confidence(estimate, parameters), strict=True)
    ):
        if curation and curation.reviewed[i]:
            yield min(parameters.reviewed[confirmed[i]], _SUREST), Basis.REVIEWED
        elif not aligned:
            yield None, Basis.NO_ENTRY
        else:
            basis = Basis.INHERITED if estimate.inherited else Basis.ALIGNED if several else Basis.ONE_ENTRY
            # The chance is for its lemma of `consensus`, from which a review may have drawn it away.
            drawn_away = curation and confirmed[i] == "review_alone"
            yield (0.5 if drawn_away else min(chance, _SUREST)), basis


def _lemmas(
    word: WordEvidence,
    groups: Mapping[Variant, Partition],
    ids: Mapping[Variant, Sequence[str]],
    curation: Curation | None,
) -> Iterator[Lemma]:
    traced: dict[tuple[Partition, bool], list[Provenance]] = {}
    for variant in VARIANTS:
        view = groups[variant], variant in ("consensus", "curated")
        if view not in traced:
            traced[view] = trace(word, view[0], in_context=view[1])
        for number, (id, provenance) in enumerate(zip(ids[variant], traced[view], strict=True)):
            if variant == "curated" and curation:
                yield _reviewed(id, curation.lemmas[number], provenance.entries)
            else:
                yield _automatic(id, word.wordform, variant, provenance)


def _automatic(id: str, wordform: str, variant: Variant, provenance: Provenance) -> Lemma:
    status = Status.AUTOMATIC if provenance.entries else Status.NO_EVIDENCE
    etymon = provenance.origin
    found = language(etymon.language) if etymon else None
    origin = (found.name, found.code, etymon.form) if etymon and found else ("", "", "")
    return Lemma(
        id, wordform, variant, status, provenance.formation, *origin, provenance.source, provenance.entries
    )


def _reviewed(id: str, review: ReviewedLemma, entries: tuple[str, ...]) -> Lemma:
    origin = (review.origin.name, review.origin.code) if review.origin else ("", "")
    account = review.formation, *origin, review.etymon, review.source
    labelling = review.labeller_kind, review.labeller, review.reason
    return Lemma(id, review.wordform, "curated", Status.REVIEWED, *account, entries, *labelling)
