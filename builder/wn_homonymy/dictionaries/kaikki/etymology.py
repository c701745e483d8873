"""A Wiktionary etymology, from up to three accounts: its prose, the arguments of `etymon`, and its tree.

An account is a list of claims. The first decides the formation, but Middle English is looked through.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from wn_homonymy.core.entry import Etymology, Etymon, Formation, Reference
from wn_homonymy.dictionaries.kaikki.claims import ENGLISH, MIDDLE_ENGLISH, Claim
from wn_homonymy.dictionaries.kaikki.prose import Template, prose_claims
from wn_homonymy.dictionaries.kaikki.tree import argument_claims, split_tree, tree_claims

LONGEST_ETYMOLOGY = 4000  # characters of prose; the rest is not read
MOST_TEMPLATES = 300


def read_etymology(wordform: str, text: str, templates: Sequence[Template]) -> tuple[Etymology, str]:
    """The etymology and its prose. Of the accounts that agree with the first, the fullest is taken."""
    tree, prose = split_tree(wordform, text)
    prose, templates = prose[:LONGEST_ETYMOLOGY], templates[:MOST_TEMPLATES]
    arguments = next((x.terms for x in templates if x.name in ("etymon", "ety") and x.terms), [])
    claims = prose_claims(wordform, prose, templates), argument_claims(arguments), tree_claims(wordform, tree)
    accounts = [_etymology(list(each)) for each in claims]
    best = next((account for account in accounts if account.formation != Formation.ABSENT), None)
    best = best or max(accounts, key=lambda account: len(account.ancestors))
    for other in accounts:
        if other.formation == best.formation and _adds_to(other, best):
            best = other
    return replace(best, compare=accounts[0].compare), prose


def _adds_to(other: Etymology, best: Etymology) -> bool:
    if best.formation != Formation.TAKEN:
        return bool(other.derived_from and not best.derived_from)
    ours, theirs = (
        [x.language for x in each.ancestors if x.language != MIDDLE_ENGLISH] for each in (best, other)
    )
    return best.guessed_from is None and len(best.origins) == 1 and ours == theirs[: len(ours)] != theirs


def _etymology(claims: Sequence[Claim]) -> Etymology:
    told = [claim for claim in claims if claim.formation != Formation.ABSENT]
    first = next((claim for claim in told if claim.language != MIDDLE_ENGLISH), Claim(Formation.ABSENT))
    is_unknown = first.formation == Formation.UNKNOWN
    foreign = [claim for claim in told if claim.language != ENGLISH and not claim.is_affix]
    line, origins = _line(foreign)
    if first.formation == Formation.TAKEN and not origins:  # only a foreign affix
        return Etymology(Formation.DERIVED, derived_from=_references(told))
    guesses = [
        place for place, claim in enumerate(line) if claim.is_guess or (is_unknown and claim in origins)
    ]
    parents = [] if is_unknown else told
    return Etymology(
        first.formation,
        origins=_etymons(origins) if is_unknown or first.formation == Formation.TAKEN else (),
        ancestors=_etymons(line),
        derived_from=_references(parents),
        compare=_references(claim for claim in claims if claim not in parents),
        affixes=tuple(dict.fromkeys(x.form for x in parents if x.language == ENGLISH and x.is_affix)),
        guessed_from=0 if first.is_guess and first.language == ENGLISH else min(guesses, default=None),
    )


def _line(claims: Sequence[Claim]) -> tuple[list[Claim], list[Claim]]:
    """One line of descent, and the first source past Middle English with those that stand beside it."""
    line: list[Claim] = []
    origins: list[Claim] = []
    for claim in claims:
        if claim.language == MIDDLE_ENGLISH and origins:
            break
        if claim.language != MIDDLE_ENGLISH and (not origins or (claim.is_beside and line[-1] in origins)):
            origins.append(claim)
        if line and not line[-1].form and line[-1].language == claim.language:  # "from Latin", then the word
            origins = [claim] if origins[:1] == line[-1:] else origins
            line[-1] = claim._replace(is_guess=claim.is_guess or line[-1].is_guess)
        elif (not claim.is_beside or origins == [claim]) and claim[1:3] not in [step[1:3] for step in line]:
            line.append(claim)
    vague = [
        step for step in line[:-1] if not (step.form or step.is_guess or step in origins)
    ]  # "of Germanic origin"
    return [step for step in line if step not in vague], origins


def _etymons(claims: Iterable[Claim]) -> tuple[Etymon, ...]:
    return tuple(dict.fromkeys(Etymon(claim.language, claim.form) for claim in claims))


def _references(claims: Iterable[Claim]) -> tuple[Reference, ...]:
    english = (claim for claim in claims if claim.language == ENGLISH and claim.form and not claim.is_affix)
    return tuple(dict.fromkeys(Reference(claim.form, claim.entry) for claim in english))
