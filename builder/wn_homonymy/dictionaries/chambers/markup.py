"""The transcription's markup: accents, italics, parts of speech and labels.

`simplify` rewrites a paragraph so that parts of speech read `<nv>` and labels read `{obsolete}`.
"""

import re
import unicodedata

# Tokens for the markers that announce an inflected form instead of a part of speech.
INFLECTION, PAST_PARTICIPLE = "~", "p"

_COMBINING = {"=": "\u0304", ")": "\u0306", ".": "\u0307", "'": "\u0301"}
_ACCENT = re.compile(r"\[([=).'])([^\W\d_]{1,2})\]")
_SYMBOL = re.compile(r"\[([A-Za-z' -]{1,24})\]")  # [Illustration], [Gamma], [gh]

_WORD_CLASSES = {
    **dict.fromkeys(["n", "ns"], "n"),
    **dict.fromkeys(["v", "vs"], "v"),
    **dict.fromkeys(["adj", "adjs"], "a"),
    **dict.fromkeys(["adv", "advs"], "r"),
    **dict.fromkeys(["prep", "preps", "conj", "conjs", "pron", "prons", "interj", "interjs", "pfx"], "x"),
    **dict.fromkeys(["pa", "pr", "pl", "sing", "fem", "masc", "comp", "superl", "imper"], INFLECTION),
    **dict.fromkeys(["t", "i", "p", "and", "or", "aux", "impers", "refl"], ""),
}
_CLASS = "|".join(sorted(_WORD_CLASSES, key=len, reverse=True))
_ONE_POS = (
    rf"_-?(?:(?:{_CLASS})[., ]{{1,3}}){{0,4}}"
    rf"(?:(?:{_CLASS})(?:\.\.?_|_\.)|(?:adjs?|advs?|ns|(?<=v\.)[ti])_)"  # at times the stop is missing
)
_POS = re.compile(rf"{_ONE_POS}(?:(?:,? and |,? or |, | ){_ONE_POS}){{0,5}}")
_PARENTHESIS = re.compile(r" ?\(([^()]*)\)")
_NUMBER_OR_POINTER = re.compile(r"\d$|(?:[Ss]ame as|[Ss]ee) [A-Z]{2}")
_LETTERS = re.compile(r"[A-Za-z]+")

_LABEL_SPELLINGS = {
    "obsolete": "obs Shak Spens Bacon Chaucer Fuller Browne",
    "archaic": "arch B Milt Milton Dryden Bk poet",
    "dialect": "Scot prov dial",
    "rare": "rare Tenn Tennyson Carlyle Browning Keats Sterne Lamb Coleridge",
    "slang": "slang vulg vul",
    "colloquial": "coll colloq",
    "figurative": "fig",
    "us": "U Amer",
    "anatomy": "anat",
    "architecture": "archit",
    "astronomy": "astron",
    "biology": "biol",
    "botany": "bot",
    "chemistry": "chem",
    "cricket": "cricket",
    "electricity": "elect electr",
    "fortification": "fort",
    "geology": "geol",
    "golf": "golf",
    "grammar": "gram",
    "heraldry": "her",
    "law": "law",
    "logic": "logic",
    "mathematics": "math geom alg arith",
    "mechanics": "mech mach",
    "medicine": "med surg path",
    "military": "mil",
    "mining": "min mining",
    "music": "mus",
    "mythology": "myth",
    "nautical": "naut",
    "photography": "phot",
    "physics": "phys physics opt optics",
    "printing": "print",
    "religion": "theol eccles",
    "rhetoric": "rhet",
    "zoology": "zool entom ornith",
}
_LABELS = {short: label for label, spellings in _LABEL_SPELLINGS.items() for short in spellings.split()}


def decode_accents(text: str) -> str:
    """`m['æ]nan` becomes `mǽnan`, and `[=a]` becomes `ā`."""
    accented = _ACCENT.sub(lambda mark: "".join(letter + _COMBINING[mark[1]] for letter in mark[2]), text)
    return unicodedata.normalize("NFC", accented)


def split_etymology(paragraph: str) -> tuple[str, str]:
    """The paragraph without its closing bracket, and what the bracket holds."""
    text = paragraph.replace("[Illustration]", "")
    # Same length as the text, with only the brackets that can hold an etymology left standing.
    masked = _ACCENT.sub(lambda mark: "a" * len(mark[0]), text)
    masked = _SYMBOL.sub(lambda symbol: "a" * len(symbol[0]), masked)
    start = masked.rfind("[")
    inside, _, after = masked[start + 1 :].partition("]")
    if start < 0 or (len(after) > 1 and not masked[:start].rstrip().endswith(".")):
        return text, ""  # words that the editor has supplied within a sentence
    end = start + 1 + len(inside)
    return text[:start].rstrip() + text[end + 1 :], text[start + 1 : end]


def simplify(text: str) -> str:
    """Drop pronunciation marks and asides, and turn parts of speech and labels into tokens."""
    text = _ACCENT.sub(r"\2", text)
    for _ in range(2):  # asides nest one deep
        text = _PARENTHESIS.sub(_label_token, text)
    return _POS.sub(_pos_token, text)


def _label_token(parenthesis: re.Match[str]) -> str:
    inside = parenthesis[1]
    if _NUMBER_OR_POINTER.match(inside):
        return f" #{inside}" if inside.isdigit() else f", {inside}"
    if not inside.startswith("_"):
        return ""
    return "".join(f" {{{_LABELS[word]}}}" for word in _LETTERS.findall(inside) if word in _LABELS)


def _pos_token(marker: re.Match[str]) -> str:
    classes = dict.fromkeys(_WORD_CLASSES[word] for word in _LETTERS.findall(marker[0]))
    token = "".join(classes)
    if token == INFLECTION:
        return f"<{PAST_PARTICIPLE if 'pa.p' in marker[0] else INFLECTION}>"
    return f"<{token.replace(INFLECTION, '')}>" if token else marker[0]
