"""The gate for a WN-LMF extension. `python -m wn validate` skips extensions, so every rule is here."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lxml import etree

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.sense import Base, Sense
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.lmf import REQUIRED_ATTRIBUTES
from wn_homonymy.gate.lmf_reader import Extension, read_extension
from wn_homonymy.gate.rules import Grouping, outcome, unreadable
from wn_homonymy.paths import data_folder
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import at_hand
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets.package import DC, HEADER, read_chunks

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
    "LMF014": "it adds nothing to the base but its two kinds of link",
}
_DOCTYPE = re.compile(
    rb'<!DOCTYPE LexicalResource SYSTEM "https?://globalwordnet\.github\.io/schemas/(WN-LMF-1\.[1-4]\.dtd)">'
)

Faults = Iterator[tuple[str, str]]  # place and message


class _CannotRun(Exception):
    """A check lacks something that it needs, and says what."""


@dataclass(frozen=True)
class _Subject:
    extension: Extension
    grouping: dict[str, str]
    base: Base | None

    @cached_property
    def base_senses(self) -> dict[str, Sense]:
        if self.base is None:
            raise _CannotRun(f"its base, {self.extension.extends}, is not at hand")
        return {sense.id: sense for senses in self.base.words.values() for sense in senses}

    def family(self, sense: Sense) -> str:
        """What the lemmas that are each other's homonyms have in common."""
        rules = VARIANTS.get(self.extension.variant)  # type: ignore[call-overload]
        return f"{sense.wordform} ({sense.pos})" if rules and rules.by_pos else sense.wordform

    def is_head(self, id: str) -> bool:
        return id in self.grouping and self.extension.senses[id].lemma_links[0].target == id


@collector_paused()
def check_lmf(path: Path, base: Base | None = None) -> tuple[Report, Grouping | None]:
    """With no base given or at hand, the rules that need one are recorded as not run."""
    try:
        extension = read_extension(path)
    except InputError as error:
        return unreadable(RULES, path.name, error), None
    if not base and extension.extends:
        base = next((wordnet.base for wordnet in at_hand(Release(), extension.extends)), None)
    subject = _Subject(extension, extension.grouping, base)
    findings, skipped = [], {}
    for code, check in _CHECKS.items():
        try:
            if code != "LMF002" and extension.lexicons != ["LexiconExtension"]:
                raise _CannotRun("the file is not one lexicon extension")
            findings += [Finding(code, path.name, place, message) for place, message in check(subject)]
        except _CannotRun as reason:
            skipped[code] = str(reason)
    return outcome(RULES, path.name, findings, skipped), subject.grouping


def _dtd_name(extension: Extension) -> str | None:
    match = _DOCTYPE.fullmatch(extension.header[-1].rstrip().replace(b"'", b'"'))
    return match[1].decode() if match else None


def _header(subject: _Subject) -> Faults:
    extension = subject.extension
    declaration, doctype, _ = HEADER.splitlines()
    if extension.header[0].rstrip().replace(b"'", b'"') != declaration.encode():
        yield "line 1", f"must be {declaration}, with no byte order mark"
    if not _dtd_name(extension):
        yield "line 2", f"must be {doctype}"
    if extension.namespace != DC:
        yield "<LexicalResource>", f'must have xmlns:dc="{DC}"'
    if extension.lexicons != ["LexiconExtension"] or not extension.extends:
        yield "<LexicalResource>", "must hold one <LexiconExtension>, which names its base in <Extends>"
    elif missing := [name for name in REQUIRED_ATTRIBUTES if name not in extension.attributes]:
        yield "<LexiconExtension>", f"lacks {', '.join(missing)}, which `wn` requires"


def _dtd(subject: _Subject) -> Faults:
    folder, name = data_folder(), _dtd_name(subject.extension) or "WN-LMF-1.4.dtd"
    if folder is None or not (schema := folder / "schemas" / name).is_file():
        raise _CannotRun(f"{name} is not in $WN_HOMONYMY_DATA/schemas")
    try:
        dtd = etree.DTD(str(schema))
    except etree.DTDParseError as error:
        raise _CannotRun(f"{name} cannot be read: {error}") from error
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True)
    try:
        for chunk in read_chunks(subject.extension.path):
            parser.feed(chunk)
        dtd.validate(parser.close())
    except etree.XMLSyntaxError as error:
        yield "file", str(error)
    yield from ((f"line {fault.line}", fault.message) for fault in dtd.error_log)  # type: ignore[attr-defined]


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
        for link in sense.lemma_links + sense.homonym_links:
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
        for link in sense.lemma_links + sense.homonym_links:
            with suppress(ValueError):
                if link.confidence is None or 0 <= float(link.confidence) <= 1:
                    continue
            yield id, f"has confidenceScore {link.confidence!r}; give a number from 0 to 1, or none"


def _not_empty(subject: _Subject) -> Faults:
    if not subject.grouping:
        yield "<LexiconExtension>", "puts no sense in a lemma"


def _no_additions(subject: _Subject) -> Faults:
    for what, line in subject.extension.additions.items():
        yield f"line {line}", f"{what} would change the answers of the base's own queries"


_CHECKS: dict[str, Callable[[_Subject], Faults]] = {
    "LMF002": _header,
    "LMF003": _dtd,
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
}
