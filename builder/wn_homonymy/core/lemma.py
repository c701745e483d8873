"""A lemma: the senses of one wordform that grew from one word."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.sense import Pos, Sense, fold
from wn_homonymy.core.variant import Variant

OWN_SOURCE = "reviewer"  # the source of an origin that a review gives and no entry states
WORDNET, SPELLING = "wordnet", "spelling"  # the sources of parents that no dictionary gives
SOURCE_NAMES = {OWN_SOURCE: "the review", WORDNET: "WordNet’s links", SPELLING: "its spelling and meaning"}

# How a formation reads alone, and before the word or language that it came from.
_FORMATIONS: dict[str, tuple[str, str]] = {
    Formation.UNKNOWN: ("origin unknown", "origin uncertain, perhaps from"),
    Formation.TAKEN: ("inherited or borrowed", "from"),
    Formation.DERIVED: ("formed in English", "formed from"),
    Formation.CLIPPING: ("a clipping", "a clipping of"),
    Formation.ACRONYM: ("an abbreviation", "short for"),
    Formation.NAME: ("from a name", "from the name"),
    Formation.IMITATIVE: ("imitative", "imitative, by way of"),
}
_NAME = ("a name", "a name, from")  # where the lemma is itself the name
_NO_FORMATION = ("no etymology found", "from")


class Basis(StrEnum):
    """Why a sense is in its lemma of the default variant."""

    REVIEWED = "reviewed"
    ALIGNED = "aligned"
    INHERITED = "inherited"
    ONE_ENTRY = "one entry only"
    NO_ENTRY = "no entry found"
    RULE = "rule"  # a name, acronym or phrase, placed by what the wordnet says of it
    ONLY_SENSE = "only sense"

    @property
    def has_confidence(self) -> bool:
        return self not in (Basis.NO_ENTRY, Basis.RULE)


class Status(StrEnum):
    AUTOMATIC = "automatic"
    REVIEWED = "reviewed"
    NO_EVIDENCE = "no evidence"  # no dictionary has an entry for any of its senses


class PlacedSense(Sense, frozen=True, gc=False):
    """A base's sense, with what the layer says of it. Only `curated` has a confidence and a basis."""

    layer_key: str = ""  # its row in the layer
    confidence: float | None = None
    basis: Basis | None = None


class Etymon(Struct, frozen=True, gc=False):
    """A step in a lemma's descent. Steps with one `id` are one node of the graph."""

    language: str  # its name
    form: str  # empty where only the language is known
    id: str = ""  # without spaces, and starting with the language's code: `non:bakki`
    source: str = ""  # the entry that states this step, or `reviewer`
    is_guess: bool = False

    def __str__(self) -> str:
        return f"{self.language} {self.form}".strip()

    @property
    def code(self) -> str:
        return self.id.partition(":")[0]


def format_descent(descent: Iterable[Etymon]) -> str:
    """As tables and reviews have it: `Old Norse: bakki < ?Proto-Germanic: *bankô`."""
    steps = (f"{'?' * x.is_guess}{x.language}{x.form and ': '}{x.form.replace('<', '‹')}" for x in descent)
    return " < ".join(steps)


def parse_descent(text: str) -> tuple[Etymon, ...]:
    """The steps as they are written, with no id or source."""
    steps = (step.strip().partition(":") for step in text.split("<") if step.strip())
    return tuple(Etymon(name.strip("? "), form.strip(), is_guess=name[:1] == "?") for name, _, form in steps)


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
    certainty: str = ""  # `sure`, `likely` or `unsure`, as its review says
    guideword: str = ""  # tells it from its homonyms
    spellings: tuple[str, ...] = ()  # as its senses are written
    count: int | None = None  # its senses' tagged occurrences; None if no wordnet has counts
    pronunciations: tuple[str, ...] = ()  # in IPA
    parents: tuple[str, ...] = ()  # ids of the lemmas that English made it from
    affixes: tuple[str, ...] = ()
    is_guess: bool = False  # its parents are a conjecture
    descent: tuple[Etymon, ...] = ()  # nearest first
    # These lemma ids follow from the rest. They are stored so that one look-up needs no graph.
    respellings: tuple[str, ...] = ()  # the same word, spelt otherwise
    doublets: tuple[str, ...] = ()
    homophones: tuple[str, ...] = ()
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
        """A phrase: "from Old Norse bakki", "formed from un- + limited"."""
        source = self.etymon if self.origin_code == "en" else f"{self.origin} {self.etymon}".strip()
        return self.described([source] if source else [])

    def described(self, sources: Sequence[str]) -> str:
        """`etymology`, with its parts or its descent written as the caller likes."""
        prefixes = [affix for affix in self.affixes if not affix.startswith("-")]
        source = " + ".join([*prefixes, *sources, *(x for x in self.affixes if x not in prefixes)])
        if self.formation == Formation.DERIVED and sources and not self.etymon and not self.affixes:
            source += " elements"
        if self.formation == Formation.NAME and self.spellings and self.wordform not in self.spellings:
            phrase = f"{_NAME[1]} {source}" if source else _NAME[0]
        elif self.formation == Formation.NAME and source and self.origin_code != "en":
            phrase = f"from a name, by way of {source}"
        else:
            phrase = describe_origin(self.formation, source)
        is_guess = self.is_guess or any(step.is_guess for step in self.descent[:1])
        return f"probably {phrase}" if is_guess and self.formation != Formation.UNKNOWN else phrase

    @property
    def provenance(self) -> str:
        """A phrase: "automatic", "reviewed, model-labelled"."""
        return f"{self.status}, {self.labeller_kind}-labelled" if self.labeller_kind else self.status

    @property
    def origin_authority(self) -> str:
        """`origin_source` for a reader, who would take "reviewer" for a person."""
        return SOURCE_NAMES.get(self.origin_source, self.origin_source)


def wordform_of(lemma_id: str) -> str:
    return fold(lemma_id.rpartition("-")[0])


def describe_origin(formation: str, source: str) -> str:
    """A formation and the language or word behind it, in words."""
    alone, leading = _FORMATIONS.get(formation, _NO_FORMATION)
    return f"{leading} {source}" if source else alone
