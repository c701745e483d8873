"""A wordform's explanation, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from wn_homonymy.core.lemma import Lemma, PlacedSense, Status
from wn_homonymy.core.sense import POS_NAMES
from wn_homonymy.core.variant import DEFAULT_VARIANT
from wn_homonymy.reading.explain import DictionaryEvidence, ExplainedEntry, Explanation, Match
from wn_homonymy.support.terminal import printable

_MAX_WIDTH = 120
_DOUBTFUL = 0.8


def print_word(word: Explanation, *, why: bool) -> None:
    console = Console()
    console.width = min(console.width, _MAX_WIDTH)
    for line in console.render_lines(Group(*_page(word, why)), pad=False):
        text = Text.assemble(*((part.text, part.style or "") for part in line))
        text.rstrip()  # tables pad their lines
        console.print(text, soft_wrap=True)


def _page(word: Explanation, why: bool) -> Iterator[RenderableType]:
    yield _text((word.wordform, "bold"), (_summary(word), ""), (f"({word.variant}, {word.wordnet})", "dim"))
    for lemma in word.lemmas:
        yield Group("", *_lemma(lemma, why))
    if word.uncovered:
        yield Group("", _text(("Not in the layer", "bold")), _senses(word.uncovered, why))
    for evidence in word.evidence:
        yield Group("", *_evidence(evidence))
    if notes := [_text((note, "dim")) for note in _notes(word)]:
        yield Group("", *notes)


def _summary(word: Explanation) -> str:
    if word.homonymous:
        return f"{len(word.lemmas)} lemmas"
    if all(lemma.status == Status.NO_EVIDENCE for lemma in word.lemmas):
        return "left unsplit: no dictionary has an entry for it"
    return "one lemma" if len(word.lemmas) == 1 else "one lemma in each part of speech"


def _lemma(lemma: Lemma, why: bool) -> Iterator[RenderableType]:
    sounds = " ".join(f"/{sound.strip('/')}/" for sound in lemma.pronunciations)
    yield _text(
        (lemma.id, "bold cyan"), (sounds, ""), (lemma.etymology, "green"), (f"({lemma.provenance})", "dim")
    )
    if why and lemma.reason:
        yield _indented(_text((f"Review by {lemma.labeller}: {lemma.reason}", "italic")))
    if why and lemma.origin_source:
        yield _indented(_text((f"Origin according to: {lemma.origin_authority}", "italic")))
    yield _senses(lemma.senses, why)


def _senses(senses: Sequence[PlacedSense], why: bool) -> RenderableType:
    rows = []
    for sense in senses:
        chance, basis = sense.confidence, f"[{sense.basis}]" if why and sense.basis else ""
        shown = "" if chance is None else f"{min(chance, 0.99):4.0%}"  # never rounded to certainty
        sureness = Text(shown, "yellow" if (chance or 0) < _DOUBTFUL else "")
        key = _text((sense.key, "dim" if sense.gloss else ""))
        rows.append((_place(sense), sureness, key, _text((sense.gloss or sense.lexfile, ""), (basis, "dim"))))
    return _grid(rows)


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
    if any(sense.confidence is not None for lemma in word.lemmas for sense in lemma.senses):
        yield "A percentage is the chance that the sense is in the right lemma."
    elif word.variant != DEFAULT_VARIANT:
        yield f"Only the {DEFAULT_VARIANT} variant has confidences."
    if not any(sense.gloss for lemma in word.lemmas for sense in lemma.senses):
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
