"""WN-LMF, streamed through expat with no tree and no more handlers than each element needs."""

from collections.abc import Callable, Iterable
from pathlib import Path
from xml.parsers import expat

from wn_homonymy.core.sense import Lexicon
from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets.records import (
    DERIVATION_RELATIONS,
    NEIGHBOUR_RELATIONS,
    Records,
    SenseRecord,
    SynsetRecord,
    is_english,
)

Attributes = dict[str, str]


class LmfParser:
    """Calls `start` for each element below the root. It opens no DTD and refuses entities."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.expat = expat.ParserCreate(intern=None)
        self.expat.buffer_text = True
        self.expat.StartElementHandler = self.root
        self.expat.EntityDeclHandler = self.expat.SkippedEntityHandler = self._entity

    def start(self, name: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def parse(self, chunks: Iterable[bytes]) -> None:
        at_end = False
        try:
            for chunk in chunks:
                self.expat.Parse(chunk)
            at_end = True
            self.expat.Parse(b"", True)
        except expat.ExpatError as error:
            cause = "the XML is cut short" if at_end else "not well-formed XML, so not WN-LMF"
            raise InputError(self.path, f"{cause} ({expat.ErrorString(error.code)})", error.lineno) from error
        except KeyError as error:
            raise self.error(f"an element lacks its {error} attribute") from error
        except (ValueError, LookupError) as error:  # a sense number, or the declared encoding
            raise self.error(f"a value cannot be read ({error})") from error

    def error(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.expat.CurrentLineNumber)

    def root(self, name: str, attributes: Attributes) -> None:
        if name != "LexicalResource":
            raise self.error(f"not WN-LMF: its root is <{name}>, not <LexicalResource>")
        self.expat.StartElementHandler = self.start

    def _entity(self, name: str, *_: object) -> None:
        raise self.error(f"uses the XML entity {name!r}; entities are never expanded, so write its text out")


def read_records(path: Path, chunks: Iterable[bytes]) -> Records:
    reader = _LexiconReader(path)
    reader.parse(chunks)
    del reader.expat  # its handlers make a cycle, which would keep the records while the collector is paused
    if reader.lexicon is None:
        raise InputError(path, "has no <Lexicon>")
    for sense in reader.senses.values():
        if sense.synset_id not in reader.synsets:
            raise InputError(path, f"the synset {sense.synset_id} of sense {sense.id} is not in the file")
    return Records(reader.lexicon, reader.senses, reader.synsets, reader.forms)


class _LexiconReader(LmfParser):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.lexicon: Lexicon | None = None
        self.senses: dict[str, SenseRecord] = {}
        self.synsets: dict[str, SynsetRecord] = {}
        self.forms: list[tuple[str, str]] = []
        self._entry_id = self._spelling = self._pos = self._form_or_synset = ""
        self._pronunciations: tuple[str, ...] = ()
        self._senses_in_entry = 0
        self._sense = SenseRecord("", "", "", (), "", "", "", 0)
        self._synset = SynsetRecord("", "", "")
        self._text: list[str] = []

    def start(self, name: str, attributes: Attributes) -> None:
        # This runs a million times for WordNet, so it is one flat chain with the commonest elements first.
        if name == "SynsetRelation":
            if (kind := attributes["relType"]) in NEIGHBOUR_RELATIONS:
                self._synset.relations += ((kind, attributes["target"]),)
        elif name == "Sense":
            self._senses_in_entry += 1
            id = attributes["id"]
            if id in self.senses:
                raise self.error(f"two senses have the id {id}")
            self.senses[id] = self._sense = SenseRecord(
                self._spelling,
                self._pos,
                self._entry_id,
                self._pronunciations,
                id,
                attributes.get("dc:identifier", ""),
                attributes["synset"],
                int(attributes.get("n", self._senses_in_entry)),
            )
        elif name == "LexicalEntry":
            self._entry_id, self._pronunciations, self._senses_in_entry = attributes["id"], (), 0
        elif name == "Lemma":
            self._spelling, self._pos = attributes["writtenForm"], attributes["partOfSpeech"]
            self._form_or_synset = name
        elif name == "Synset":
            get = attributes.get
            self._synset = SynsetRecord(get("partOfSpeech", ""), get("ili", ""), get("lexfile", ""))
            self.synsets[attributes["id"]] = self._synset
            self._form_or_synset = name
        elif name == "Definition":
            self._read_text(self._end_definition)
        elif name == "SenseRelation":
            if attributes["relType"] in DERIVATION_RELATIONS:
                self._sense.derivations += (attributes["target"],)
        elif name == "Example" and self._form_or_synset == "Synset":
            self._read_text(self._end_example)
        elif name == "Pronunciation" and self._form_or_synset == "Lemma":
            self._read_text(self._end_pronunciation)
        elif name == "Count":
            self._read_text(self._end_count)
        elif name == "Form":
            self.forms.append((attributes["writtenForm"], self._spelling))
            self._form_or_synset = name
        elif name == "Lexicon":
            self._start_lexicon(attributes)
        elif name == "LexiconExtension":
            raise self.error("is an extension of a wordnet; name its base wordnet instead")

    def _start_lexicon(self, attributes: Attributes) -> None:
        if self.lexicon:
            raise self.error("has several lexicons; add it to `wn` and name the one you want as id:version")
        if not is_english(language := attributes["language"]):
            raise self.error(f"the lexicon's language is {language!r}, and the layer is for English")
        described = (attributes.get(name, "") for name in ("label", "license", "url"))
        self.lexicon = Lexicon(attributes["id"], attributes["version"], *described)

    def _read_text(self, end: Callable[[str], None]) -> None:
        self._text = []
        self.expat.CharacterDataHandler = self._text.append
        self.expat.EndElementHandler = end

    def _take_text(self) -> str:
        self.expat.CharacterDataHandler = self.expat.EndElementHandler = None
        return " ".join("".join(self._text).split())

    def _end_definition(self, _: str) -> None:
        text = self._take_text()
        self._synset.gloss = self._synset.gloss or text

    def _end_count(self, _: str) -> None:
        self._sense.count += int(self._take_text())

    def _end_example(self, _: str) -> None:
        self._synset.examples += (self._take_text(),)

    def _end_pronunciation(self, _: str) -> None:
        self._pronunciations += (self._take_text(),)
