"""A lemma: the senses of one wordform that grew from one word."""

from enum import StrEnum

from msgspec import Struct

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.sense import Pos, Sense
from wn_homonymy.core.variant import Variant

OWN_SOURCE = "reviewer"  # the source of an origin that a review gives and no entry states

# How a formation reads alone, and before the word or language that it came from.
_FORMATIONS: dict[str, tuple[str, str]] = {
    Formation.UNKNOWN: ("origin unknown", "origin uncertain, perhaps from"),
    Formation.TAKEN: ("inherited or borrowed", "from"),
    Formation.DERIVED: ("formed in English", "formed from"),
    Formation.CLIPPING: ("a clipping", "a clipping of"),
    Formation.ACRONYM: ("an acronym", "an acronym of"),
    Formation.NAME: ("from a name", "from a name:"),
    Formation.IMITATIVE: ("imitative", "imitative, from"),
}
_NO_FORMATION = ("no etymology found", "from")


class Basis(StrEnum):
    """Why a sense is in its lemma of the default variant."""

    REVIEWED = "reviewed"
    ALIGNED = "aligned"
    INHERITED = "inherited"
    ONE_ENTRY = "one entry only"
    NO_ENTRY = "no entry found"


class Status(StrEnum):
    AUTOMATIC = "automatic"
    REVIEWED = "reviewed"
    NO_EVIDENCE = "no evidence"  # no dictionary has an entry for any of its senses


class PlacedSense(Sense, frozen=True, gc=False):
    """A base's sense, with what the layer says of it. Only `curated` has a confidence and a basis."""

    layer_key: str = ""  # its row in the layer
    confidence: float | None = None
    basis: Basis | None = None


class Lemma(Struct, frozen=True, gc=False):
    """A row of `lemmas.tsv`. Its id is unique within its variant."""

    id: str
    wordform: str
    variant: Variant
    status: Status = Status.AUTOMATIC
    formation: str = ""  # a `Formation`, or empty with no etymology
    origin: str = ""  # the language's name
    origin_code: str = ""  # its code in `wn_homonymy.languages`
    etymon: str = ""
    origin_source: str = ""  # the entry that says so, as `gcide:bank:2`, or `reviewer`
    entries: tuple[str, ...] = ()  # the entries that its senses align to, as `gcide:bank:2`
    labeller_kind: str = ""  # `model` or `human`, for a reviewed lemma
    labeller: str = ""
    reason: str = ""
    # `Layer.word` adds these two, over all the wordnets.
    sense_keys: tuple[str, ...] = ()
    parts_of_speech: tuple[Pos, ...] = ()
    # A projection adds these two, for one base. The first sense is the lemma's head.
    senses: tuple[PlacedSense, ...] = ()
    homonyms: tuple[str, ...] = ()  # lemma ids

    def __repr__(self) -> str:
        return f"Lemma({self.id!r})"

    @property
    def etymology(self) -> str:
        """A phrase: "from Old Norse bakki"."""
        return describe_origin(self.formation, f"{self.origin} {self.etymon}".strip())

    @property
    def provenance(self) -> str:
        """A phrase: "automatic", "reviewed, model-labelled"."""
        return f"{self.status}, {self.labeller_kind}-labelled" if self.labeller_kind else self.status

    @property
    def origin_authority(self) -> str:
        """`origin_source` for a reader, who would take "reviewer" for a person."""
        return "the review" if self.origin_source == OWN_SOURCE else self.origin_source

    @property
    def pronunciations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(sound for sense in self.senses for sound in sense.pronunciations))


def describe_origin(formation: str, source: str) -> str:
    """A formation and the language or word behind it, in words."""
    alone, leading = _FORMATIONS.get(formation, _NO_FORMATION)
    return f"{leading} {source}" if source else alone
