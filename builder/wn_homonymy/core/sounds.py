"""Pronunciations in IPA: writing them from ARPAbet, and comparing their sounds whatever the notation."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import product

LONGEST_SOUND = 200  # characters; a longer one is not a word's
_MOST_OPTIONS = 4  # parts in brackets; later ones count as spoken


def _pairs(table: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in table.split())


def _rules(table: str) -> dict[re.Pattern[str], str]:
    return {re.compile(pattern): replacement for pattern, replacement in _pairs(table).items()}


_VOWELS = _pairs("AA:ɑ AE:æ AH:ʌ AO:ɔ AW:aʊ AY:aɪ EH:ɛ ER:ɝ EY:eɪ IH:ɪ IY:i OW:oʊ OY:ɔɪ UH:ʊ UW:u")
_PHONES = {phone: phone.lower() for phone in "BDFKLMNPSTVWZ"}
_PHONES |= _pairs("CH:tʃ DH:ð G:ɡ HH:h JH:dʒ NG:ŋ R:ɹ SH:ʃ TH:θ Y:j ZH:ʒ")
_PHONES |= {vowel + stress: ipa for vowel, ipa in _VOWELS.items() for stress in "012"} | _pairs("AH0:ə ER0:ɚ")
_MARKS = {"1": "ˈ", "2": "ˌ"}
_SHORT = "æɛɪʊʌ"  # these cannot end a stressed syllable
# What an English syllable can begin with.
_ONSET = re.compile(r"(s?[ptk][ɹj]|[bdɡfθʃ]ɹ|s?[pk]l|[bɡfs]l|s?kw|[tdɡθs]w|[bdɡfvmnh]j|s[ptkmnf]|[^ŋ])?$")
_AFFRICATES = "tʃ", "dʒ"

_NOT_IPA = re.compile("[-āēĭōū]")  # part of a word, or a dictionary's own respelling
_SLURRED = re.compile("(?<=[nsfk])[td](?=$|ə)")  # lost in quick speech: *last*, *winter*
_VOWEL = "[aæɑɒeɛəɜiɪoɔuʊʌ]"
_NUCLEUS = re.compile(f"aɪ|aʊ|eɪ|oʊ|ɔɪ|{_VOWEL}ː?")
# Each `pattern:replacement` is applied in turn. These turn other ways to write a sound into one.
_NOTATIONS = _rules(
    "([lɫmnŋɹ])\u0329:ə\\1 \u0303:n [\u0300-\u036fˌˑʰʷ‿.\\s]: ':ˈ"  # marks
    " r:ɹ ɚ:əɹ ɝ:ɜɹ ˞:ɹ ɹ(ˈ?ɹ):\\1 g:ɡ ɫ:l ɾ:t ʍ:w hw:w ɱ:m n(?=ˈ?[kɡ]):ŋ ʧ:tʃ ʤ:dʒ"  # consonants
    " ɨ:ɪ [ɘᵊ]:ə ɐ:ʌ ʉ:u əʊ:oʊ [ʌɑ]ɪ:aɪ æʊ:aʊ ɛɪ:eɪ oɪ:ɔɪ ɛː:ɛə aː:ɑː a(?![ɪʊ]):æ e(?!ɪ):ɛ"  # vowels
    " oː?(?=ɹ):ɔ oː?ʊ?:oʊ (?<=[ɛɪʊ])ə(?=ɹ): iː?(?=ɹ):ɪ uː?(?=ɹ):ʊ (?<![aeɔ])ɪ$:i"
    " (?<!ɑ)ː: ː(?=ɹ):"  # only ɑ needs its length, which parts *heart* in London from *hot* in Ohio
)
# These undo what accents do to one word.
_ACCENTS = _rules(
    f"æ(?=ɹ):ɛ [ɜəʌ]ɹ:ɜ (?<=[ɛɪʊ])[əɹ]: ɹ(?!ˈ?{_VOWEL}):"  # before r
    " (?<=[tdnlszθ])j: [ɒɔ](?!ɪ):ɑ ˈ[ɜə]:ˈʌ"
    f" (?<![ˈaeɔ])(?<!ˈo)(?![aeɔ][ɪʊ])({_NUCLEUS.pattern}):ə j?ə+:ə (?<=.)ə(?=[lmn]):"  # unstressed vowels
)


def from_arpabet(written: str) -> str:
    """`AH0 B AW1 T` is əˈbaʊt. Raises `KeyError` for a symbol that is not ARPAbet."""
    phones = re.sub(r"ER0 (?=[A-Z]{2}\d)", "AH0 R ", " ".join(written.split())).split()
    stresses = "".join(phone[-1] for phone in phones if phone[-1].isdigit())
    # One syllable needs no mark. A lesser stress beside the main one follows a join that we cannot see.
    marks = iter(re.sub("^1$|2(?=1)|(?<=1)2", "0", stresses))
    ipa, consonants, needs_closing = "", "", False
    for phone in phones:
        if not phone[-1].isdigit():
            consonants += _PHONES[phone]
            continue
        coda = _ONSET.sub("", consonants) or (consonants[:-1][:1] if needs_closing else "")
        coda = "" if not ipa else consonants[:-2] if consonants.endswith(_AFFRICATES) else coda
        ipa += coda + _MARKS.get(next(marks), "") + consonants[len(coda) :] + _PHONES[phone]
        consonants, needs_closing = "", phone[-1] != "0" and _PHONES[phone] in _SHORT
    return ipa + consonants


def tidy(written: Iterable[str]) -> tuple[str, ...]:
    """Whole pronunciations with no slashes, less those that another covers, as ˈlɪvə(ɹ) does ˈlɪvə."""
    parts = (part.strip(" /[]") for text in written for part in re.split("[,~;]", text))
    whole = dict.fromkeys(
        part for part in parts if 0 < len(part) <= LONGEST_SOUND and not _NOT_IPA.search(part)
    )
    covered = {
        x[: t.start()] + x[t.end() :] for s in whole for x in _lengthless(s) for t in _SLURRED.finditer(x)
    }
    for sound in sorted(whole, key=lambda sound: -len(readings(sound))):
        if (own := _lengthless(sound)) <= covered:
            del whole[sound]
        covered |= own
    return tuple(whole)


def _lengthless(sound: str) -> set[str]:
    return {reading.replace("ː", "") for reading in readings(sound)}


def same_sound(one: str, other: str) -> bool:
    """Whether two notations can stand for one sound: ˈlɪ.və and ˈlɪvə(ɹ)."""
    return not readings(one).isdisjoint(readings(other))


def alike(one: str, other: str) -> bool:
    """Whether they differ only as accents do: ˈwɔːtə and ˈwɑtɚ, but not liːd and lɛd."""
    return one == other or not _outlines(one).isdisjoint(_outlines(other))


@cache
def readings(sound: str) -> frozenset[str]:
    """Each way to say it, in one notation, with the main stress marked just before its vowel."""
    parts = re.split(r"\(([^()]*)\)", unicodedata.normalize("NFD", sound), maxsplit=_MOST_OPTIONS)
    options = (("", part) if place % 2 else (re.sub("[()]", "", part),) for place, part in enumerate(parts))
    found = set()
    for chosen in product(*options):
        pieces = _rewrite("".join(chosen), _NOTATIONS).split("ˈ")
        plain = "".join(pieces)
        for marks in range(1, max(2, len(pieces))):
            vowel = _NUCLEUS.search(plain, len("".join(pieces[:marks])) if len(pieces) > 1 else 0)
            at = vowel.start() if vowel else 0
            found.add(f"{plain[:at]}ˈ{plain[at:]}".replace("ˈəɹ", "ˈɜɹ").replace("ˈə", "ˈʌ"))
    return frozenset(found)


@cache
def _outlines(sound: str) -> frozenset[str]:
    """What is left of its readings in any accent: the consonants, the syllables and the stressed vowel."""
    plain = [_rewrite(reading, _ACCENTS) for reading in readings(sound)]
    return frozenset(text.replace("ɑː", vowel) for text in plain for vowel in "ɑæ")  # *palm*, *bath*


def _rewrite(text: str, rules: dict[re.Pattern[str], str]) -> str:
    for pattern, replacement in rules.items():
        text = pattern.sub(replacement, text)
    return text
