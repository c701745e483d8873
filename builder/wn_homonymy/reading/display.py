"""A wordform's explanation, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from wn_homonymy.core.lemma import Basis, Lemma, PlacedSense, Status
from wn_homonymy.core.sense import POS_NAMES
from wn_homonymy.core.variant import DEFAULT_VARIANT
from wn_homonymy.reading.explain import (
    BEFORE_HYPERNYM,
    DictionaryEvidence,
    ExplainedEntry,
    Explanation,
    Match,
)
from wn_homonymy.support.terminal import printable

_MAX_WIDTH = 120
_DOUBTFUL = 0.8
_MOST_SYNONYMS, _MOST_LINKS = 2, 12


def print_words(words: Sequence[Explanation], *, why: bool) -> None:
    parts = [part for word in words for part in (Text(), *_page(word, why))][1:]
    if notes := dict.fromkeys(note for word in words for note in _notes(word)):
        parts.append(Group("", *(_text((note, "dim")) for note in notes)))
    console = Console()
    console.width = min(console.width, _MAX_WIDTH)
    for line in console.render_lines(Group(*parts), pad=False):
        text = Text.assemble(*((part.text, part.style or "") for part in line))
        text.rstrip()  # tables pad their lines
        console.print(text, soft_wrap=True)


def _page(word: Explanation, why: bool) -> Iterator[RenderableType]:
    yield _text((word.wordform, "bold"), (_summary(word), ""), (f"({word.variant}, {word.wordnet})", "dim"))
    for lemma in word.lemmas:
        yield Group("", *_lemma(lemma, word, why))
    if word.uncovered:
        yield Group("", _text(("Not in the layer", "bold")), _senses(word.uncovered, word, why))
    if lines := [_text((line, "")) for line in _meetings(word)]:
        yield Group("", *lines)
    for evidence in word.evidence:
        yield Group("", *_evidence(evidence))


def _summary(word: Explanation) -> str:
    if word.homonymous:
        return f"{len(word.lemmas)} lemmas"
    if len(word.lemmas[0].senses) > 1 and all(lemma.status == Status.NO_EVIDENCE for lemma in word.lemmas):
        return "left unsplit: no dictionary has an entry for it"
    return "one lemma" if len(word.lemmas) == 1 else "one lemma in each part of speech"


def _lemma(lemma: Lemma, word: Explanation, why: bool) -> Iterator[RenderableType]:
    written = ", ".join(lemma.spellings) if lemma.spellings != (lemma.wordform,) else ""
    sounds = " ".join(f"/{sound}/" for sound in lemma.pronunciations)
    names = (lemma.guideword, "bold"), (lemma.id, "bold cyan"), (written, "")
    yield _text(*names, (sounds, ""), (f"({lemma.provenance})", "dim"))
    yield _indented(_text((_origin(lemma, word), "green")))
    links = {"also spelt": lemma.respellings, "doublet of": lemma.doublets, "sounds like": lemma.homophones}
    if phrases := [f"{phrase} {_listed(ids, word)}" for phrase, ids in links.items() if ids]:
        yield _indented(_text(("; ".join(phrases), "green")))
    if why and lemma.reason:
        certainty = lemma.certainty and f" ({lemma.certainty})"
        yield _indented(_text((f"Review by {lemma.labeller}{certainty}: {lemma.reason}", "italic")))
    if why and lemma.origin_source:
        yield _indented(_text((f"Origin according to: {lemma.origin_authority}", "italic")))
    yield _senses(lemma.senses, word, why)


def _origin(lemma: Lemma, word: Explanation) -> str:
    if lemma.parents:
        return lemma.described([_listed([id], word) for id in lemma.parents])
    steps = " < ".join(f"{step}{' (a guess)' * step.is_guess}" for step in lemma.descent)
    return lemma.described([steps]) if steps else lemma.etymology


def _listed(ids: Sequence[str], word: Explanation) -> str:
    named = [f"{id} ({guide})" if (guide := word.guidewords.get(id)) else id for id in ids[:_MOST_LINKS]]
    return ", ".join(named) + (f" and {len(ids) - len(named):,} more" if ids[_MOST_LINKS:] else "")


def _meetings(word: Explanation) -> Iterator[str]:
    for found in word.cognates:
        *firsts, last = found.lemmas
        at = found.ancestor.id if isinstance(found.ancestor, Lemma) else found.ancestor
        yield f"{', '.join(firsts)} and {last} are cognate: they meet at {at}."
    if word.see_also:
        yield f"See also: {', '.join(word.see_also)}."


def _senses(senses: Sequence[PlacedSense], word: Explanation, why: bool) -> RenderableType:
    rows = []
    for sense in senses:
        chance = None if sense.basis == Basis.ONLY_SENSE else sense.confidence
        shown = "" if chance is None else f"{min(chance, 0.99):3.0%}"  # never rounded to certainty
        sureness = Text(shown, "yellow" if (chance or 0) < _DOUBTFUL else "")
        asked = "<- this one" if word.asked and sense.layer_key == word.asked else ""
        basis = f"[{sense.basis}]" if why and sense.basis else ""
        meaning = _text((sense.gloss or _outline(sense), ""), (basis, "dim"), (asked, "bold"))
        rows.append((_place(sense), sureness, _text((sense.key, "dim")), meaning))
    return _grid(rows)


def _outline(sense: PlacedSense) -> str:
    """What stands in for a gloss."""
    kind = "an instance of" if sense.is_instance else BEFORE_HYPERNYM[sense.pos]
    parts = ", ".join(sense.synonyms[:_MOST_SYNONYMS]), *(f"{kind} {name}" for name in sense.hypernyms[:1])
    return "; ".join(filter(None, parts)) or sense.lexfile


def _place(sense: PlacedSense | Match) -> Text:
    return Text(f"{sense.pos} {sense.number:<2}")


def _evidence(evidence: DictionaryEvidence) -> Iterator[RenderableType]:
    heading = f"Evidence from {evidence.dictionary}"
    yield _text((heading, "bold"), ("" if evidence.entries else "no entry", ""))
    for entry in evidence.entries:
        yield _indented(_text((entry.id, "cyan"), (entry.etymology, "green"), (_extent(entry), "dim")))
        if entry.matches:
            yield _indented(_grid([_match(match) for match in entry.matches]))


def _extent(entry: ExplainedEntry) -> str:
    counts = ", ".join(f"{count} {POS_NAMES[pos]}" for pos, count in entry.definitions.items())
    return f"(definitions: {counts or 'none'}{f'; continues {entry.continues}' if entry.continues else ''})"


def _match(match: Match) -> tuple[Text, ...]:
    score = "no other entry to choose" if match.score is None else f"scores {match.score:.2f}"
    rival = "" if match.runner_up_score is None else f"next {match.runner_up}, {match.runner_up_score:.2f}"
    return _place(match), _text((match.lemma, "")), _text((score, ""), (rival, "dim"))


def _notes(word: Explanation) -> Iterator[str]:
    senses = [sense for lemma in word.lemmas for sense in lemma.senses]
    if any(sense.confidence is not None and sense.basis != Basis.ONLY_SENSE for sense in senses):
        yield "A percentage is the chance that the sense is in the right lemma."
    elif word.variant != DEFAULT_VARIANT:
        yield f"Only the {DEFAULT_VARIANT} variant has confidences."
    if not any(sense.gloss for sense in senses):
        yield f"For glosses, get a wordnet: python -m wn download {word.wordnet}"


def _grid(rows: Sequence[Sequence[Text]]) -> RenderableType:
    """Columns of which only the last wraps. Empty ones are left out."""
    *fixed, last = [column for column in zip(*rows, strict=True) if any(column)]
    grid = Table.grid(*(Column(no_wrap=True) for _ in fixed), Column(overflow="fold"), padding=(0, 2))
    for row in zip(*fixed, last, strict=True):
        grid.add_row(*row)
    return _indented(grid)


def _indented(part: RenderableType) -> RenderableType:
    return Padding(part, (0, 0, 0, 2), expand=False)


def _text(*parts: tuple[str, str]) -> Text:
    """Strings with their styles. Rich would read markup in a bare string, but not in a `Text`."""
    return Text("  ").join(Text(printable(text), style) for text, style in parts if text)
