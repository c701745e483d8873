"""What the descent table claims of a wordform. It has no senses, so entries say whose a chain is."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wn_homonymy.core.entry import Etymon, Formation
from wn_homonymy.core.evidence import Ancestors, Claim, Rank
from wn_homonymy.core.sense import fold
from wn_homonymy.trace.affixes import without_suffix
from wn_homonymy.trace.chains import (
    ENGLISH,
    MIDDLE_ENGLISH,
    OLD_ENGLISH,
    Chain,
    agree,
    is_variety,
    is_whole_form,
    sound_start,
    split_chains,
)
from wn_homonymy.trace.entry_claims import OLD_KINDS, Cited, chain_claim, is_clipped
from wn_homonymy.trace.forms import Fit, fit, likeness, plain
from wn_homonymy.wordnets.inventory import Meaning

# A Middle English word came straight from these, however its spelling has changed since.
_NEIGHBOURS = frozenset({OLD_ENGLISH, "fro", "xno", "fro-nor", "frm", "non"})
_OLD_STOCKS = "la", "grc", "fr", OLD_ENGLISH


def english_words(record: Ancestors) -> set[str]:
    listed = (step for steps in record.by_spelling.values() for step in steps)
    return {fold(step.form) for step in listed if step.language == ENGLISH}


def table_claims(
    name: str, record: Ancestors, meanings: Sequence[Meaning], cited: Sequence[Cited]
) -> Iterator[Claim]:
    for spelling in record.by_spelling:
        senses = [int(spelling in m.spellings and not m.sense.is_instance) for m in meanings]
        if spelling == fold(spelling):
            yield from _claims(spelling, name, record, cited, senses)
        else:  # other chains under a capitalised spelling are mostly those of some surname
            found = _claims(spelling, name, record, (), senses)
            yield from (
                x for x in found if x.steps and any(is_variety(x.steps[0].language, y) for y in _OLD_STOCKS)
            )


def _claims(
    spelling: str, name: str, record: Ancestors, cited: Sequence[Cited], senses: Sequence[int]
) -> Iterator[Claim]:
    """`senses` is 1 for each that is spelt so. Wiktionary's sections are in the order of its chains."""
    chains = split_chains(record.by_spelling[spelling])
    sections = max((x.homographs for x in cited if x.kind == "open-dictionary"), default=0)
    for place, chain in enumerate(chains):
        agreeing = [
            x for x in cited if agree(chain, (*x.entry.etymology.origins, *x.entry.etymology.ancestors))
        ]
        numbered = [x for x in cited if x.kind == "open-dictionary" and x.entry.id.endswith(f":{place + 1}")]
        is_sure = sections == 1 or bool(agreeing) or (bool(numbered) and len(chains) == sections)
        rows = [x.weights for x in agreeing]
        if sections > 1 and (place == 0 or len(chains) == sections):
            rows += [x.weights for x in numbered]
        elif sections <= 1:
            rows.append(tuple(sense * (10 if place == 0 else 1) for sense in senses))
            is_sure = is_sure or len(chains) == 1
        weights = tuple(map(sum, zip(*rows, strict=True)))
        if any(weights) and (claim := _claim(fold(spelling), name, chain, record, cited)):
            rank = claim.rank if is_sure else max(claim.rank, Rank.PARTIAL)
            yield replace(claim, rank=rank, weights=weights)


def _claim(wordform: str, name: str, chain: Chain, record: Ancestors, cited: Sequence[Cited]) -> Claim | None:
    if chain[0].language == ENGLISH:
        return _english_claim(wordform, name, [fold(step.form) for step in chain if is_whole_form(step)])
    middle = [step for step in chain if step.language == MIDDLE_ENGLISH]
    named = [step for step in middle if is_whole_form(step)]
    behind = tuple(step for step in chain[len(middle) :] if step.language != "mul" or plain(step.form))
    if not behind and named:
        behind = _further(named[-1], record)
    steps = sound_start(
        [step if is_whole_form(step) or plain(step.form) else Etymon(step.language, "") for step in behind]
    )
    while steps and (further := sound_start((steps[-1], *_further(steps[-1], record)))[1:]):
        if set(further) & set(steps):
            break
        steps += further
    claim = None
    if steps and steps[0].language != "und":
        is_vouched = bool(middle) and steps[0].language in _NEIGHBOURS
        is_vouched = is_vouched and (not named or fit(plain(named[0].form), steps[0].form) != Fit.PART)
        guess = 0 if _is_conjecture(wordform, steps[0], cited, is_vouched=is_vouched) else None
        claim = chain_claim(wordform, name, Rank.MODERN, steps, guess, is_vouched=is_vouched)
    if claim is None and named:
        claim = chain_claim(wordform, name, Rank.MODERN, (named[0],), None, is_vouched=True)
    return claim


def _further(step: Etymon, record: Ancestors) -> Chain:
    """An ancestor's own ancestors, unless its page has homographs."""
    chains = split_chains(record.further.get(step.form, ()))
    is_one = len(chains) == 1 and chains[0][0].language not in (ENGLISH, MIDDLE_ENGLISH)
    return chains[0] if is_one else ()


def _is_conjecture(wordform: str, step: Etymon, cited: Sequence[Cited], *, is_vouched: bool) -> bool:
    """The table drops Wiktionary's "perhaps", so we look for other signs of one."""
    if step.form.startswith("*") or step.language.endswith("-pro"):
        return True
    if step.form.endswith("é") and not wordform.endswith(("e", "y")):
        return True  # a French participle, made from the word that we took
    alike = likeness(wordform, step.form)
    doubts = (Formation.UNKNOWN, Formation.IMITATIVE)
    if any(x.kind in OLD_KINDS and x.entry.etymology.formation in doubts for x in cited):
        return alike < (0.6 if is_vouched else 0.9)
    least = 0.8 if is_variety(step.language, "gem") and step.language != OLD_ENGLISH else 0.6
    return (
        alike < (least - 0.1 if is_vouched else least) and len(wordform) < 8 and step.language != OLD_ENGLISH
    )


def _english_claim(wordform: str, name: str, parts: Sequence[str]) -> Claim | None:
    letters = plain(wordform)
    for count in range(len(parts), 1, -1):
        joined = plain("".join(parts[:count]))
        if likeness(joined, letters) > 0.9:
            return Claim(name, Rank.PARTIAL, Formation.DERIVED, parts=tuple(parts[:count]))
    if len(parts) > 1 and letters[:1] == parts[0][:1] and letters[-2:] == parts[1][-2:]:
        return Claim(name, Rank.MODERN, Formation.DERIVED, parts=tuple(parts[:2]))  # a blend
    if not parts or (len(parts) > 1 and not is_clipped(wordform, parts[0])):
        return None
    longer = parts[0]
    if wordform in (base for base, _, _ in without_suffix(longer)) or longer == f"un{wordform}":
        return Claim(name, Rank.MODERN, Formation.DERIVED, parts=(longer,))  # a back-formation
    if (
        " " in longer
        and all(word[0] in letters for word in longer.split() if len(word) > 3)
        and len(letters) < 6
    ):
        is_word = wordform in longer.split() or longer.startswith(wordform)
        return Claim(name, Rank.MODERN, Formation.CLIPPING if is_word else Formation.ACRONYM, parts=(longer,))
    if is_clipped(wordform, longer):
        return Claim(name, Rank.MODERN, Formation.CLIPPING, parts=(longer,))
    return None
