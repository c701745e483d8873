"""Where a lemma came from, in lemonEty: its steps, and the etymons and languages that lemmas share."""

from collections.abc import Iterable, Iterator
from functools import cache

from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.emit.iris import Iris
from wn_homonymy.emit.turtle import about, literal
from wn_homonymy.languages import language, language_iri

ROOTS = {False: "lexinfo:etymologicalRoot", True: "wnh:guessedRoot"}  # by whether it is a guess


def etymons(lemma: Lemma) -> dict[Etymon, bool]:
    """The steps that are nodes, each with whether it takes a guess to get there."""
    found, is_guess = {}, False
    for step in lemma.descent:
        is_guess |= step.is_guess
        if step.form:
            found[step] = is_guess
    return found


def etymon_roots(lemma: Lemma, iris: Iris) -> list[str]:
    return [f"{ROOTS[is_guess]} <{iris.etymon(step)}>" for step, is_guess in etymons(lemma).items()]


def etymology_parts(lemma: Lemma) -> list[str]:
    """The names of the nodes that `origin_turtle` hangs on the lemma's IRI."""
    steps = [f"step-{number}" for number in range(1, len(etymons(lemma)) + 1)]
    if not steps and _has_foreign_etymon(lemma):
        steps = ["etymon"]
    return ["origin"] * bool(lemma.origin and not lemma.origin_code) + ["etymology"] * bool(steps) + steps


def origin_turtle(lemma: Lemma, node: str, iris: Iris) -> tuple[list[str], str]:
    """What to say of the lemma, and the description of the nodes that this names."""
    origin = language_iri(lemma.origin_code) if lemma.origin_code else lemma.origin and f"{node}.origin"
    etymology = _etymology(lemma, node, iris)
    said = [
        lemma.formation and f"wnh:formation {literal(lemma.formation)}",
        origin and f"wnh:origin <{origin}>",
        lemma.origin_source and f"wnh:originSource {literal(lemma.origin_source)}",
        lemma.etymon and f"wnh:etymology {literal(lemma.etymology)}@en",
        etymology and f"ety:etymology <{node}.etymology>",
        *[f"wnh:affix {literal(affix)}" for affix in dict.fromkeys(lemma.affixes)],
    ]
    return said, etymology + (_language(origin, lemma.origin) if origin and not lemma.origin_code else "")


def _has_foreign_etymon(lemma: Lemma) -> bool:
    return bool(lemma.etymon) and lemma.origin not in ("", "English")


def _etymology(lemma: Lemma, node: str, iris: Iris) -> str:
    said, pieces, target = [], [], node
    for number, step in enumerate(etymons(lemma), 1):
        link, source = f"{node}.step-{number}", iris.etymon(step)
        if (step.language, step.form) == (lemma.origin, lemma.etymon):
            said.append(f"ety:etymon <{source}>")
        said.append(f"ety:hasEtyLink <{link}>")
        cited = step.source and f"wnh:originSource {literal(step.source)}"
        ends = f"ety:etySource <{source}>", f"ety:etyTarget <{target}>"
        pieces.append(about(link, "a ety:EtyLink", *ends, cited, "wnh:isGuess true" * step.is_guess))
        target = source
    if not said and _has_foreign_etymon(lemma):  # with no graph, nothing says which shared node this is
        said.append(f"ety:etymon <{node}.etymon>")
        pieces.append(about(f"{node}.etymon", "a ety:Etymon", f"rdfs:label {literal(lemma.etymon)}"))
    return about(f"{node}.etymology", "a ety:Etymology", *said) + "".join(pieces) if said else ""


def etymon_pieces(steps: Iterable[Etymon], iris: Iris) -> Iterator[str]:
    for step in {step.id: step for step in steps if step.form}.values():
        spoken = step.code and f"dct:language <{language_iri(step.code)}>"
        identity = f"rdfs:label {literal(step.form)}", f"dct:identifier {literal(step.id)}"
        yield about(iris.etymon(step), "a ety:Etymon", *identity, spoken)


def language_pieces(lemmas: Iterable[Lemma], steps: Iterable[Etymon], *, with_families: bool) -> list[str]:
    """The families above a language would be half of a word's document, so that leaves them out."""
    names = {x.origin_code: x.origin for x in lemmas} | {x.code: x.language for x in steps if x.form}
    lineages = [_lineage(code, name) for code, name in names.items() if code]
    if not with_families:
        return [_language(*each) for each in dict.fromkeys(lineage[-1] for lineage in lineages)]
    found = {lineage[end]: lineage[:end] for lineage in lineages for end in range(len(lineage))}
    return [_language(*each, *(iri for iri, _ in above)) for each, above in found.items()]


@cache
def _lineage(code: str, name: str) -> tuple[tuple[str, str], ...]:
    """The IRI and name of each group from the top family down. A variety may share its language's IRI."""
    known = language(code)
    path = [(each.code, each.name) for each in map(language, known.path) if each] if known else []
    found: dict[str, str] = {}
    for above, label in path or [(code, name or code)]:
        found.setdefault(language_iri(above), label)
    return tuple(found.items())


def _language(iri: str, name: str, *families: str) -> str:
    above = (f"dct:isPartOf <{family}>" for family in families)
    return about(iri, "a dct:LinguisticSystem", f"rdfs:label {literal(name)}@en", *above)
