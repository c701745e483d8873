"""Why each sense is in its `curated` lemma, and the chance that it belongs there."""

from collections.abc import Iterator, Sequence

from wn_homonymy.core.lemma import Basis
from wn_homonymy.core.review import ReviewedLemma
from wn_homonymy.group.consensus import Consensus, confidence, has_entry
from wn_homonymy.group.curated import confirmations
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.support.partitions import Partition

_SUREST = 0.999  # nothing here is certain, not even a review


def confidences(
    keys: Sequence[str],
    automatic: Partition,
    curated: Partition,
    estimate: Consensus | None,
    review: Sequence[ReviewedLemma],
    parameters: Parameters,
) -> Iterator[tuple[float | None, Basis]]:
    """Each sense's confidence and basis. `estimate` covers the senses in the paper's scope."""
    if len(keys) == 1:
        yield 1.0, Basis.ONLY_SENSE
        return
    named = {key: lemma for lemma in review for key in lemma.senses}
    aligned = _aligned(estimate, parameters) if estimate and not named.keys() >= {*keys} else {}
    for key, confirmation in zip(keys, confirmations(curated, automatic), strict=True):
        if key in named:
            yield min(parameters.reviewed[confirmation], _SUREST), Basis.REVIEWED
        else:
            chance, basis = aligned.get(key, (None, Basis.RULE))
            # The chance is for its lemma of `consensus`, from which a review may have drawn it away.
            yield (0.5 if chance and confirmation == "review_alone" else chance), basis


def _aligned(estimate: Consensus, parameters: Parameters) -> dict[str, tuple[float | None, Basis]]:
    word = estimate.word
    several = any(len({c.entry for found in d.candidates for c in found}) > 1 for d in word.dictionaries)
    basis = Basis.INHERITED if estimate.inherited else Basis.ALIGNED if several else Basis.ONE_ENTRY
    judged = zip(word.keys, has_entry(word), confidence(estimate, parameters), strict=True)
    return {
        key: (min(chance, _SUREST), basis) if is_aligned else (None, Basis.NO_ENTRY)
        for key, is_aligned, chance in judged
    }
