"""All that a release knows of one wordform, as plain data, for the command line and the pages to render."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations

from wn_homonymy.core.entry import Etymology, Formation
from wn_homonymy.core.evidence import Alignment, EvidenceFile
from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.lemma import Etymon, Lemma, describe_origin
from wn_homonymy.core.sense import Pos, Sense
from wn_homonymy.core.variant import Variant
from wn_homonymy.languages import language
from wn_homonymy.release import Release
from wn_homonymy.release.projection import Word, project_word

BEFORE_HYPERNYM = {"n": "a kind of", "v": "a way to", "a": "like", "r": "like"}  # by part of speech
_SENSE_FIELDS = """key id synset_id ili pos number spelling gloss examples synonyms hypernyms lexfile count
    pronunciations confidence basis"""
_LEMMA_FIELDS = """id guideword spellings count etymology formation origin origin_code etymon origin_source
    parents affixes is_guess descent respellings doublets status provenance labeller_kind labeller reason
    certainty pronunciations homophones homonyms"""
_MOST_PAIRED = 50  # lemmas of one wordform, as their pairs grow with the square


@dataclass(frozen=True, slots=True)
class Match:
    """A sense that is closer to this entry than to the dictionary's others."""

    key: str
    pos: Pos
    number: int
    lemma: str
    definition: str
    score: float | None  # None where there was no choice of entry
    runner_up: str
    runner_up_score: float | None


@dataclass(frozen=True, slots=True)
class ExplainedEntry:
    id: str
    etymology: str  # a phrase
    definitions: dict[Pos, int]
    continues: str
    matches: tuple[Match, ...]


@dataclass(frozen=True, slots=True)
class DictionaryEvidence:
    dictionary: str
    entries: tuple[ExplainedEntry, ...]  # none if the dictionary lacks the word


@dataclass(frozen=True, slots=True)
class Cognates:
    """Homonyms, and where their ancestors meet."""

    lemmas: tuple[str, ...]
    ancestor: Lemma | Etymon


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation(Word):
    variant: Variant
    evidence: tuple[DictionaryEvidence, ...]  # only with `why`
    cognates: tuple[Cognates, ...]
    guidewords: dict[str, str]  # of the lemmas that these link to, by id
    wordnet: str = ""  # the specifier of the one whose senses these are
    asked: str = ""  # the layer's key for the sense that was asked for, if one was
    see_also: tuple[str, ...] = ()  # the other wordforms that may have been meant

    @property
    def lemma(self) -> Lemma | None:
        """That of the sense that was asked for."""
        return next((lemma for lemma in self.lemmas if self.asked in lemma.sense_keys), None)

    def as_dict(self) -> dict[str, object]:
        """What `show --json` prints."""
        return {
            "wordnet": self.wordnet,
            "wordform": self.wordform,
            "variant": self.variant,
            "homonymous": self.homonymous,
            "lemmas": [
                _fields(lemma, _LEMMA_FIELDS) | {"senses": [_fields(s, _SENSE_FIELDS) for s in lemma.senses]}
                for lemma in self.lemmas
            ],
            "cognates": [
                {
                    "lemmas": x.lemmas,
                    "ancestor": x.ancestor.id if isinstance(x.ancestor, Lemma) else x.ancestor,
                }
                for x in self.cognates
            ],
            "lemma": self.lemma and self.lemma.id,
            "see_also": self.see_also,
            "uncovered": [_fields(sense, _SENSE_FIELDS) for sense in self.uncovered],
            "evidence": [asdict(found) for found in self.evidence],
        }


def _fields(record: object, names: str) -> dict[str, object]:
    return {name: getattr(record, name) for name in names.split()}


def explain(release: Release, senses: Sequence[Sense], variant: Variant, *, why: bool = False) -> Explanation:
    """Explain one wordform, given its senses in one base: `base.words[form]` or `release.senses(form)`."""
    word = project_word(release.layer, senses, variant)
    files = release.evidence.dictionaries if why else ()
    evidence = tuple(DictionaryEvidence(file.stamp.name, _entries(word, file)) for file in files)
    links = {id for x in word.lemmas for id in (*x.parents, *x.respellings, *x.doublets, *x.homophones)}
    return Explanation(
        word.wordform,
        word.lemmas,
        word.uncovered,
        variant=variant,
        evidence=evidence,
        cognates=_cognates(word, Kinship(release.layer, variant)),
        guidewords={id: found.guideword for id in links if (found := release.layer.lemma(id, variant))},
    )


def _cognates(word: Word, kinship: Kinship) -> tuple[Cognates, ...]:
    meetings: dict[str, tuple[Lemma | Etymon, dict[str, None]]] = {}
    for a, b in combinations(word.lemmas[:_MOST_PAIRED], 2):
        if ancestor := kinship.common_ancestor(a, b):
            meetings.setdefault(ancestor.id, (ancestor, {}))[1].update({a.id: None, b.id: None})
    return tuple(Cognates(tuple(ids), ancestor) for ancestor, ids in meetings.values())


def _entries(word: Word, file: EvidenceFile[Alignment]) -> tuple[ExplainedEntry, ...]:
    if (alignment := file.words.get(word.wordform)) is None:
        return ()
    matches: dict[str, list[Match]] = {}
    for lemma in word.lemmas:
        for sense in lemma.senses:
            if candidates := alignment.candidates.get(sense.layer_key):
                best, *others = candidates
                rival = (others[0].entry, others[0].score) if others else ("", None)
                match = Match(
                    sense.key, sense.pos, sense.number, lemma.id, best.definition, best.score, *rival
                )
                matches.setdefault(best.entry, []).append(match)
    return tuple(
        ExplainedEntry(x.id, _phrase(x.etymology), x.definitions, x.continues, tuple(matches.get(x.id, ())))
        for x in alignment.entries
    )


def _phrase(etymology: Etymology) -> str:
    parents = " and ".join(reference.wordform for reference in etymology.derived_from)
    origins = " or ".join(
        f"{found.name if (found := language(etymon.language)) else etymon.language} {etymon.form}".strip()
        for etymon in etymology.origins
    )
    is_taken = etymology.formation == Formation.TAKEN
    return describe_origin(etymology.formation, origins or parents if is_taken else parents or origins)
