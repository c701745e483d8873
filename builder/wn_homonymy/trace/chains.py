"""Lines of descent, from lists of ancestors that also hold cognates, fragments and other words' lines."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from wn_homonymy.core.entry import Etymon
from wn_homonymy.languages import language
from wn_homonymy.trace.forms import Fit, fit, likeness, plain, skeleton

ENGLISH, MIDDLE_ENGLISH, OLD_ENGLISH, ROOTS = "en", "enm", "ang", "ine-pro"

Chain = tuple[Etymon, ...]

# The centuries from which a language could take a word, and until which. Others are taken to be living.
_CENTURIES = {
    "en": (15, 21),
    "enm": (11, 15),
    "frm": (14, 16),
    "fro fro-nor xno pro osp roa-opt dum gml gmh mga wlm": (9, 15),
    "ang non odt osx goh ofs sga": (6, 12),
    "frk gmw-pro got": (2, 7),
    "la-new mul": (14, 21),
    "la-med gkm": (6, 15),
    "la-lat la-vul la-ecc grc-koi": (1, 8),
    "la": (-3, 9),
    "grc sa he hbo arc egy akk peo pal cel-gau xtg ett itc-ola phn sux": (-15, 15),
    "ar fa zh ltc": (-5, 21),
    "fr it es pt oc ca nl de nds ga cy gd sco da sv no ota tr": (9, 21),
    "ine-pro": (-45, -30),
}
_SPANS = {code: span for codes, span in _CENTURIES.items() for code in codes.split()}
_PROTO_SPAN, _LIVING_SPAN = (-29, 5), (5, 21)
# The languages that often took words from each of these. After any other it is a cognate or a go-between.
_GO_BETWEENS = {
    "fr": "de nl sv da no tr pt es",
    "it": "fr frm fro de es pt nl la-new mul",
    "de": "fr yi",
}
_GO_BETWEENS |= {
    "es": "fr frm pt it",
    "pt": "fr es",
    "nl": "fr af",
    "xno": "",
    "yi": "",
    "fro-nor": "xno",
    "frm": "fr it",
}
_EARLY_GERMANIC = frozenset({"enm", "ang", "non", "odt", "osx", "goh", "dum", "gml", "gmw-pro", "gem-pro"})
_THEIR_SOURCES = ("gem", "itc", "grk", "cel", ROOTS)
_NOTE = re.compile(r" \(.*|[,;:].*")
_FORM = re.compile(r"\*?\(?[^\W\d_][^,;:<>|/+=#\[\]{}\"?]*")
_ALIKE = 0.4  # less than this between a word and its source suggests that they belong to different lines


@cache
def bare_form(written: str) -> str:
    """Without a note after it. Empty if it is no form at all."""
    form = " ".join(_NOTE.sub("", written).split())
    return form if _FORM.fullmatch(form.lstrip("-'")) else ""


def is_whole_form(etymon: Etymon) -> bool:
    """No affix, and no scrap of punctuation. A reconstructed root ends in a hyphen too."""
    is_prefix = etymon.form.endswith("-") and etymon.language != ROOTS
    return bool(_FORM.fullmatch(etymon.form)) and not is_prefix


def is_variety(code: str, of: str) -> bool:
    found = language(code)
    return found is not None and of in found.path


@cache
def may_descend(child: str, parent: str) -> bool:
    """Whether a word of one language could come from a word of the other."""
    if parent in (ENGLISH, MIDDLE_ENGLISH, OLD_ENGLISH) and child not in (MIDDLE_ENGLISH, parent):
        return False
    if child in _EARLY_GERMANIC and not any(is_variety(parent, family) for family in _THEIR_SOURCES):
        return False
    if is_variety(child, parent) and child != parent and parent != "la":  # Old French is not from French
        return is_variety(child, "fro") or parent == "grc"
    return _span(parent)[0] < _span(child)[1]


def _span(code: str) -> tuple[int, int]:
    default = _PROTO_SPAN if code.endswith("-pro") else _SPANS.get(code.partition("-")[0], _LIVING_SPAN)
    return _SPANS.get(code, default)


def split_chains(ancestors: Iterable[Etymon]) -> list[Chain]:
    """The descent table runs a word's homographs together. A step that cannot follow starts another."""
    chains: list[list[Etymon]] = []
    for step in ancestors:
        last = chains[-1][-1].language if chains else ""
        is_new = not last or not may_descend(last, step.language)
        if last == ENGLISH or step.language == MIDDLE_ENGLISH:
            is_new = step.language != last
        if is_new:
            chains.append([])
        chains[-1].append(step)
    return list(map(tuple, chains))


def sound_start(chain: Sequence[Etymon], least: float = _ALIKE) -> Chain:
    """As far as each step is a whole word that could be the source of the one before."""
    found: list[Etymon] = []
    for step in chain:
        if step.form and not is_whole_form(step):
            break
        if found and not _follows(found[-1], step, least):
            break
        found.append(step)
    return tuple(found)


def _follows(child: Etymon, parent: Etymon, least: float) -> bool:
    if child == parent or child.language == ROOTS or not may_descend(child.language, parent.language):
        return False
    if parent.language.endswith("-pro") and parent.language != child.language:
        return True  # sounds change too much over such a gap to compare spellings
    if child.language == "la" and parent.language.startswith("la-"):
        return False  # a later Latin is a descendant
    if child.language in ("la", "grc") and (
        _span(parent.language) == _LIVING_SPAN or parent.language == "zh"
    ):
        return False  # the start of a homograph's line
    takers = _GO_BETWEENS.get(parent.language)
    if takers is not None and child.language not in (
        *takers.split(),
        parent.language,
        "enm",
        "la-new",
        "mul",
    ):
        return False
    ours, theirs = plain(child.form), plain(parent.form)
    if ours and theirs and (len(skeleton(ours)) > len(skeleton(theirs)) + 3 or fit(ours, theirs) == Fit.PART):
        return False
    if child.language == parent.language and not (ours and theirs):
        return False  # most likely the parts of a compound
    least = max(least, 0.55) if child.language == parent.language else least
    return likeness(child.form, parent.form) >= least


def agree(chain: Sequence[Etymon], others: Sequence[Etymon], least: float = 0.75) -> bool:
    """Whether two sources name the same word in one language, or in two ages of it."""
    return any(
        _stock(step.language) == _stock(other.language) and likeness(step.form, other.form) >= least
        for step in chain
        for other in others
        if plain(step.form) and plain(other.form) and step.language != MIDDLE_ENGLISH
    )


@cache
def _stock(code: str) -> str:
    return next(
        (modern for modern in ("fr", "la", "el", "nl", "nds", "de") if is_variety(code, modern)), code
    )
