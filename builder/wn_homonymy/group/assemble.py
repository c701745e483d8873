"""Put the five variants together as a layer."""

from collections.abc import Iterator, Mapping, Sequence

from wn_homonymy.evidence import Evidence
from wn_homonymy.group.case import Case, cases
from wn_homonymy.group.consensus import Verdict, confidence, decide, has_entry
from wn_homonymy.group.curated import Curation, curate, standings
from wn_homonymy.group.naming import Registry
from wn_homonymy.group.origins import Provenance, trace
from wn_homonymy.group.paper import paper_variants
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.history import History
from wn_homonymy.ids import IdEvent
from wn_homonymy.inventory import Inventory
from wn_homonymy.languages import language
from wn_homonymy.layer import VARIANTS, Basis, Layer, Lemma, Placement, Status, Variant
from wn_homonymy.partitions import Partition
from wn_homonymy.progress import progress
from wn_homonymy.review.model import ReviewedLemma, Reviews

_SUREST = 0.999  # nothing here is certain, not even a review


def group(
    inventory: Inventory, evidence: Evidence, reviews: Reviews, history: History, parameters: Parameters
) -> tuple[Layer, list[IdEvent]]:
    """The layer, and the record of ids with this release's added."""
    decided = progress(decide(cases(evidence), parameters), "Grouping", len(inventory.words))
    verdicts = {verdict.case.wordform: verdict for verdict in decided}
    registry = Registry(history.events)
    placements, lemmas = {}, {}
    for wordform, meanings in inventory.words.items():
        verdict = verdicts.pop(wordform)
        case = verdict.case
        curation = curate(verdict, reviews[wordform]) if wordform in reviews else None
        found = *paper_variants(case), verdict.groups, (curation or verdict).groups
        groups = dict(zip(VARIANTS, found, strict=True))
        ids = _name(case, groups, inventory, history, registry)
        lemmas[wordform] = tuple(_lemmas(case, groups, ids, curation))
        placements[wordform] = tuple(
            Placement(
                key,
                wordform,
                meaning.pos,
                *standing,
                {variant: ids[variant][groups[variant][i]] for variant in VARIANTS},
                tuple(meaning.ilis),
                tuple(meaning.gloss_digests),
            )
            for i, (meaning, standing) in enumerate(
                zip(meanings, _standing(verdict, curation, parameters), strict=True)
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
    case: Case,
    groups: Mapping[Variant, Partition],
    inventory: Inventory,
    history: History,
    registry: Registry,
) -> dict[Variant, list[str]]:
    rows = history.placements.get(case.wordform, ())
    renamed = inventory.renaming(case.wordform, history.placements)
    earlier = {renamed[row.sense_key]: row.lemma_ids for row in rows if row.sense_key in renamed}
    return {
        variant: registry.name(
            variant,
            case.wordform,
            groups[variant],
            [earlier[key][variant] if key in earlier else None for key in case.keys],
            (row.lemma_ids[variant] for row in rows),
        )
        for variant in VARIANTS
    }


def _standing(
    verdict: Verdict, curation: Curation | None, parameters: Parameters
) -> Iterator[tuple[float | None, Basis]]:
    """Each sense's confidence and basis."""
    case = verdict.case
    stands = standings(curation.groups, verdict.groups) if curation else ()
    several = any(len({c.entry for found in w.candidates for c in found}) > 1 for w in case.witnesses)
    for i, (heard, chance) in enumerate(zip(has_entry(case), confidence(verdict, parameters), strict=True)):
        if curation and curation.reviewed[i]:
            yield min(parameters.reviewed[stands[i]], _SUREST), Basis.REVIEWED
        elif not heard:
            yield None, Basis.NO_ENTRY
        else:
            basis = Basis.INHERITED if verdict.inherited else Basis.ALIGNED if several else Basis.ONE_ENTRY
            # The chance is for its lemma of `consensus`, from which a review may have drawn it away.
            drawn_away = curation and stands[i] == "review_alone"
            yield (0.5 if drawn_away else min(chance, _SUREST)), basis


def _lemmas(
    case: Case,
    groups: Mapping[Variant, Partition],
    ids: Mapping[Variant, Sequence[str]],
    curation: Curation | None,
) -> Iterator[Lemma]:
    traced: dict[tuple[Partition, bool], list[Provenance]] = {}
    for variant in VARIANTS:
        view = groups[variant], variant in ("consensus", "curated")
        if view not in traced:
            traced[view] = trace(case, view[0], in_context=view[1])
        for number, (id, provenance) in enumerate(zip(ids[variant], traced[view], strict=True)):
            if variant == "curated" and curation:
                yield _reviewed(id, curation.lemmas[number], provenance.entries)
            else:
                yield _automatic(id, case.wordform, variant, provenance)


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
