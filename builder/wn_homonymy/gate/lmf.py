"""The gate for a WN-LMF extension. `python -m wn validate` skips extensions, so every rule is here."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import cast

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.lemma import Basis
from wn_homonymy.core.sense import Base, Lexicon, Sense
from wn_homonymy.core.variant import VARIANTS, Rules, Variant
from wn_homonymy.emit.lmf import extension_id
from wn_homonymy.gate import links
from wn_homonymy.gate.links import Faults, Stated
from wn_homonymy.gate.lmf_reader import Extension, read_extension
from wn_homonymy.gate.lmf_syntax import dtd_faults, header_faults
from wn_homonymy.gate.rules import CannotRun, outcome, unreadable
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import at_hand
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused

RULES = {
    "LMF001": "the file is well-formed WN-LMF, with no entities",
    "LMF002": "it is one lexicon extension, with a header that `wn` accepts",
    "LMF003": "it is valid against the WN-LMF DTD",
    "LMF004": "it extends this base, and every id resolves there",
    "LMF005": "each id is declared once, and each link's target is declared",
    "LMF006": "each sense has exactly one lemma link, with a lemma id",
    "LMF007": "a lemma's senses all point to one head, which points to itself",
    "LMF008": "a lemma has one wordform and, in within_pos, one part of speech",
    "LMF009": "a homonym link joins the heads of two different lemmas",
    "LMF010": "homonym links are symmetric",
    "LMF011": "homonym links join all and only a wordform's lemmas (in within_pos, of one part of speech)",
    "LMF012": "confidence is a number from 0 to 1",
    "LMF013": "the extension is not empty",
    "LMF014": "it adds nothing to the base but the layer's kinds of link",
    "LMF015": "in curated alone, each sense has a basis, and a confidence exactly where there is evidence",
    "LMF016": "its id is wn-homonymy-<base>, and a link with no score has the confidence 0",
    "LMF017": "a link to a parent, doublet, respelling or homophone joins heads, and names a lemma",
    "LMF018": links.RULE,
}
_CHANCE = re.compile(r"0|0?\.[0-9]+|1(\.0+)?")
_SINCE_FORMAT_2 = "LMF015", "LMF016", "LMF017", "LMF018"


@dataclass(frozen=True)
class _Subject:
    extension: Extension
    grouping: dict[str, str]
    base: Base | None
    dtd: Path | None

    @cached_property
    def base_senses(self) -> dict[str, Sense]:
        if self.base is None:
            raise CannotRun(f"its base, {self.extension.extends}, is not at hand")
        return {sense.id: sense for senses in self.base.words.values() for sense in senses}

    @cached_property
    def links(self) -> set[tuple[str, str, str]]:
        found = ((id, link) for id, sense in self.extension.senses.items() for link in sense.other_links)
        return {(self.grouping.get(id, id), x.kind, self.grouping.get(x.target, x.target)) for id, x in found}

    @cached_property
    def rules(self) -> Rules:
        return VARIANTS.get(cast(Variant, self.extension.variant), Rules())

    def family(self, sense: Sense) -> str:
        """What the lemmas that are each other's homonyms have in common."""
        return f"{sense.wordform} ({sense.pos})" if self.rules.by_pos else sense.wordform

    def is_head(self, id: str) -> bool:
        return id in self.grouping and self.extension.senses[id].lemma_links[0].target == id


@collector_paused()
def check_lmf(path: Path, base: Base | None = None, dtd: Path | None = None) -> tuple[Report, Stated | None]:
    """With no base or DTD given or at hand, the rules that need one are recorded as not run."""
    try:
        extension = read_extension(path)
    except InputError as error:
        return unreadable(RULES, path.name, error), None
    if not base and extension.extends:
        base = next((wordnet.base for wordnet in at_hand(Release(), extension.extends)), None)
    rules = {c: rule for c, rule in RULES.items() if not (extension.is_format_1 and c in _SINCE_FORMAT_2)}
    subject, findings, skipped = _Subject(extension, extension.grouping, base, dtd), [], {}
    for code in rules.keys() & _CHECKS.keys():
        try:
            if code != "LMF002" and extension.lexicons != ["LexiconExtension"]:
                raise CannotRun("the file is not one lexicon extension")
            findings += [Finding(code, path.name, *fault) for fault in _CHECKS[code](subject)]
        except CannotRun as reason:
            skipped[code] = str(reason)
    return outcome(rules, path.name, findings, skipped), Stated(subject.grouping, subject.links)


def _ids_resolve(subject: _Subject) -> Faults:
    known, extension = subject.base_senses, subject.extension
    if subject.base and extension.extends != subject.base.lexicon.specifier:
        yield "<Extends>", f"names {extension.extends}, but the base is {subject.base.lexicon.specifier}"
        return
    for id, sense in extension.senses.items():
        if id not in known:
            yield id, f"is not a sense in scope in {extension.extends}"
        elif sense.entry_id != known[id].entry_id:
            yield id, f"stands under {sense.entry_id}, but its entry is {known[id].entry_id}"


def _declarations(subject: _Subject) -> Faults:
    senses = subject.extension.senses
    yield from ((id, "is declared twice") for id in subject.extension.repeated)
    for id, sense in senses.items():
        for link in sense.links:
            if link.target not in senses:
                yield id, f"links to {link.target}, which has no <ExternalSense>"


def _one_lemma(subject: _Subject) -> Faults:
    for id, sense in subject.extension.senses.items():
        if len(sense.lemma_links) != 1:
            yield id, f"has {len(sense.lemma_links)} lemma links, and needs exactly one"
        elif not sense.lemma_links[0].lemma:
            yield id, "its lemma link has no dc:identifier"


def _heads(subject: _Subject) -> Faults:
    heads: dict[str, str] = {}
    for id, lemma in subject.grouping.items():
        head = subject.extension.senses[id].lemma_links[0].target
        if not subject.is_head(head) or subject.grouping[head] != lemma:
            yield id, f"points to {head}, which is not a head of {lemma}"
        elif heads.setdefault(lemma, head) != head:
            yield id, f"gives {lemma} a second head beside {heads[lemma]}"


def _one_wordform(subject: _Subject) -> Faults:
    known = subject.base_senses
    families: dict[str, str] = {}
    for id, lemma in subject.grouping.items():
        if id in known and families.setdefault(lemma, family := subject.family(known[id])) != family:
            yield id, f"is a sense of {family}, but {lemma} is a lemma of {families[lemma]}"


def _homonyms_join_heads(subject: _Subject) -> Faults:
    for id, sense in subject.extension.senses.items():
        for link in sense.homonym_links:
            lemma = subject.grouping.get(link.target)
            if lemma == subject.grouping.get(id):
                yield id, f"calls {link.target} a homonym, but they are in one lemma"
            elif not (subject.is_head(id) and subject.is_head(link.target)):
                yield id, f"has a homonym link to {link.target}, and only heads may be so linked"
            elif link.lemma not in ("", lemma):
                yield id, f"its homonym link names {link.lemma}, but {link.target} is in {lemma}"


def _symmetry(subject: _Subject) -> Faults:
    senses = subject.extension.senses
    pairs = {(id, link.target) for id, sense in senses.items() for link in sense.homonym_links}
    yield from ((id, f"{other} has no homonym link back") for id, other in pairs if (other, id) not in pairs)


def _completeness(subject: _Subject) -> Faults:
    known = subject.base_senses
    heads: dict[str, set[str]] = defaultdict(set)
    for id in subject.grouping:
        if id in known and subject.is_head(id):
            heads[subject.family(known[id])].add(id)
    for family, ids in heads.items():
        for id in sorted(ids):
            linked = {link.target for link in subject.extension.senses[id].homonym_links}
            if missing := ids - linked - {id}:
                yield id, f"lacks a homonym link to {min(missing)}"
            for target in sorted(linked):
                if target in known and subject.family(known[target]) != family:
                    yield id, f"has a homonym link to {target}, which is not a sense of {family}"


def _confidence(subject: _Subject) -> Faults:
    for id, sense in subject.extension.senses.items():
        for link in sense.links:
            if link.confidence is not None and not _CHANCE.fullmatch(link.confidence):
                yield id, f"has confidenceScore {link.confidence!r}; give a number from 0 to 1, or none"


def _not_empty(subject: _Subject) -> Faults:
    if not subject.grouping:
        yield "<LexiconExtension>", "puts no sense in a lemma"


def _no_additions(subject: _Subject) -> Faults:
    for what, line in subject.extension.additions.items():
        yield f"line {line}", f"{what} would change the answers of the base's own queries"


def _judgements(subject: _Subject) -> Faults:
    has_confidence = {basis.value: basis.has_confidence for basis in Basis}
    for id, sense in subject.extension.senses.items():
        for link in sense.lemma_links:
            if not subject.rules.is_reviewed:
                if link.basis or link.confidence is not None:
                    yield id, "has a note or a confidenceScore, which speak of curated alone"
            elif link.basis not in has_confidence:
                yield id, f"needs its basis as its note: one of {', '.join(Basis)}"
            elif has_confidence[link.basis] == (link.confidence is None):
                need = "needs a" if link.confidence is None else "must have no"
                yield id, f"has the basis '{link.basis}', so {need} confidenceScore"


def _identity(subject: _Subject) -> Faults:
    extension = subject.extension
    id, _, version = extension.extends.partition(":")
    if extension.attributes.get("id") != (expected := extension_id(Lexicon(id, version, "", ""))):
        yield "<LexiconExtension>", f"must have the id {expected}, for `wn` to rebuild its database"
    if extension.attributes.get("confidenceScore") != "0":
        yield "<LexiconExtension>", 'needs confidenceScore="0", or `wn` gives 1.0 for a link with no score'


def _links_join_heads(subject: _Subject) -> Faults:
    for id, sense in subject.extension.senses.items():
        for link in sense.other_links:
            if not (subject.is_head(id) and subject.is_head(link.target)):
                yield id, f"has a {link.kind} link to {link.target}, and only heads may be so linked"
            elif link.lemma != (lemma := subject.grouping[link.target]):
                yield id, f"its {link.kind} link names {link.lemma!r}, but {link.target} is in {lemma}"


_CHECKS: dict[str, Callable[[_Subject], Faults]] = {
    "LMF002": lambda subject: header_faults(subject.extension),
    "LMF003": lambda subject: dtd_faults(subject.extension, subject.dtd),
    "LMF004": _ids_resolve,
    "LMF005": _declarations,
    "LMF006": _one_lemma,
    "LMF007": _heads,
    "LMF008": _one_wordform,
    "LMF009": _homonyms_join_heads,
    "LMF010": _symmetry,
    "LMF011": _completeness,
    "LMF012": _confidence,
    "LMF013": _not_empty,
    "LMF014": _no_additions,
    "LMF015": _judgements,
    "LMF016": _identity,
    "LMF017": _links_join_heads,
    "LMF018": lambda subject: links.link_faults(subject.links, set(subject.grouping.values())),
}
