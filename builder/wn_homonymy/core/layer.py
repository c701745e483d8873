"""The layer: every sense's lemma in every variant, and what is known of each lemma."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from wn_homonymy.core.lemma import Basis, Lemma, wordform_of
from wn_homonymy.core.sense import Pos, Sense
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.support.errors import HomonymyError


class Placement(Struct, frozen=True, gc=False):
    """A row of `layer.tsv`: one sense and its lemmas."""

    # Where a later wordnet gives an old key to another meaning, that sense is `key@ILI`.
    sense_key: str
    wordform: str
    pos: Pos
    confidence: float | None
    basis: Basis
    lemma_ids: Mapping[Variant, str]  # the paper's variants only for a sense in its scope
    ilis: tuple[str, ...] = ()
    gloss_digests: tuple[str, ...] = ()

    @property
    def plain_key(self) -> str:
        return self.sense_key.partition("@")[0]


class Recognisable(Protocol):
    @property
    def plain_key(self) -> str: ...
    @property
    def pos(self) -> Pos: ...
    @property
    def ilis(self) -> Sequence[str]: ...
    @property
    def gloss_digests(self) -> Sequence[str]: ...


R = TypeVar("R", bound=Recognisable)


def recognise_all(senses: Sequence[Sense], rows: Sequence[R]) -> list[R | None]:
    """Each sense's row. Where none has an ILI, a reworded gloss leaves only the key to go by."""
    if len(senses) == len(rows) == 1 and senses[0].gloss_digest in rows[0].gloss_digests:  # most wordforms
        return [rows[0] if rows[0].pos == senses[0].pos else None]
    by_key: dict[tuple[str, Pos], list[R]] = {}
    for row in rows:
        by_key.setdefault((row.plain_key, row.pos), []).append(row)
    trust_key = not any(sense.ili for sense in senses)
    found: list[R | None] = []
    for sense in senses:
        namesakes = by_key.get((sense.key, sense.pos), [])
        if len(namesakes) == 1 and sense.gloss_digest in namesakes[0].gloss_digests:
            found.append(namesakes[0])
        else:
            fallback = namesakes[0] if trust_key and namesakes else None
            found.append(recognise(sense, namesakes) or recognise(sense, rows) or fallback)
    return found


def recognise(sense: Sense, rows: Sequence[R]) -> R | None:
    """The row with this sense's meaning. Keys and ILIs both drift, so neither decides alone."""
    rows = [row for row in rows if row.pos == sense.pos]
    same_ili = [row for row in rows if sense.ili in row.ilis]
    same_gloss = [row for row in rows if sense.gloss_digest in row.gloss_digests]
    found = (
        [row for row in same_ili if row.plain_key == sense.key]
        or [row for row in same_gloss if row.plain_key == sense.key]
        or same_ili
        or same_gloss
    )
    return found[0] if found else None


@dataclass(frozen=True)
class Layer:
    """Both tables by wordform, sorted. A wordform's senses run n, v, a, r; its lemmas by first sense."""

    placements: Mapping[str, tuple[Placement, ...]]
    lemmas: Mapping[str, tuple[Lemma, ...]]  # of all variants

    def rows(self, wordform: str, variant: Variant) -> list[Placement]:
        """The wordform's senses that the variant covers."""
        return [row for row in self.placements.get(wordform, ()) if variant in row.lemma_ids]

    def lemma(self, id: str, variant: Variant) -> Lemma | None:
        return self.word(wordform_of(id), variant).get(id)

    def word(self, wordform: str, variant: Variant) -> dict[str, Lemma]:
        """The wordform's lemmas by id, with their sense keys, in the order of their first senses."""
        members: dict[str, list[Placement]] = {}
        for row in self.rows(wordform, variant):
            members.setdefault(row.lemma_ids[variant], []).append(row)
        known = {lemma.id: lemma for lemma in self._lemmas_of(wordform, variant)}
        if missing := members.keys() - known.keys():
            raise HomonymyError(f"layer.tsv names the {variant} lemma {min(missing)}, which lemmas.tsv lacks")
        return {
            id: replace(
                known[id],
                sense_keys=tuple([row.sense_key for row in rows]),
                parts_of_speech=tuple({row.pos: 0 for row in rows}),
            )
            for id, rows in members.items()
        }

    def is_homonymous(self, wordform: str, variant: Variant) -> bool:
        rows = self.rows(wordform, variant)
        return len(rows) > 1 and VARIANTS[variant].splits((row.pos, row.lemma_ids[variant]) for row in rows)

    def grouping(self, variant: Variant) -> dict[str, str]:
        """Each sense key's lemma id."""
        rows = (row for wordform in self.placements for row in self.rows(wordform, variant))
        return {row.sense_key: row.lemma_ids[variant] for row in rows}

    def makings(self, variant: Variant) -> Iterator[tuple[str, Sequence[str]]]:
        """Each lemma's id, with the ids of its respellings and of the parents that are no guess."""
        for lemma in (x for lemmas in self.lemmas.values() for x in lemmas if x.variant == variant):
            yield lemma.id, lemma.respellings if lemma.is_guess else lemma.parents + lemma.respellings

    def _lemmas_of(self, wordform: str, variant: Variant) -> list[Lemma]:
        return [lemma for lemma in self.lemmas.get(wordform, ()) if lemma.variant == variant]
