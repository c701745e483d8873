"""A cold `align` of WordNet 3.0 with Wiktionary, beside the procedure of Maudslay and Teufel (2022).

Ours is the whole command, with an empty cache. Theirs calls sentence-transformers with the same model, once
for each wordform's glosses and once for its definitions. It is timed on a seeded sample of the wordforms
and scaled by the number of texts, and is not charged for reading the sources or loading the model.
"""

import argparse
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import COMMAND, Cost, data_folder, report, time_call, time_process
from sentence_transformers import SentenceTransformer

from wn_homonymy.core.entry import Definition
from wn_homonymy.core.evidence import read_evidence
from wn_homonymy.core.sense import Sense
from wn_homonymy.dictionaries import read_dictionary
from wn_homonymy.encoders import DEFAULT_MODEL
from wn_homonymy.wordnets import read_base

KIND = "open-dictionary"
WORDNET = data_folder() / "wordnets/omw-en-2.0.xml.xz"
DICTIONARY = data_folder() / "dictionaries/open-dictionary.tar.gz"


@dataclass(frozen=True)
class Word:
    senses: tuple[Sense, ...]
    definitions: list[tuple[str, Definition]]  # each with its entry's id

    def __len__(self) -> int:
        return len(self.senses) + len(self.definitions)

    def has_choice(self, sense: Sense) -> bool:
        return len({entry for entry, definition in self.definitions if definition.pos == sense.pos}) > 1


def read_words() -> list[Word]:
    """The wordforms that the dictionary has, with its definitions in their parts of speech."""
    senses = read_base(WORDNET).papers_scope().words
    words = []
    for form, entries in sorted(read_dictionary(KIND, DICTIONARY, senses.keys()).items()):
        parts = {sense.pos for sense in senses[form]}
        if definitions := [(e.id, d) for e in entries for d in e.definitions if d.pos in parts]:
            words.append(Word(senses[form], definitions))
    return words


def word_by_word(model: SentenceTransformer, words: list[Word]) -> dict[Sense, str]:
    """Equation 1: the entry of the closest definition, for the senses that have a choice."""
    chosen = {}
    for word in words:
        glosses = model.encode([sense.gloss for sense in word.senses])
        definitions = model.encode([definition.text for _, definition in word.definitions])
        for sense, scores in zip(word.senses, glosses @ definitions.T, strict=True):
            if word.has_choice(sense):
                options = [i for i, (_, d) in enumerate(word.definitions) if d.pos == sense.pos]
                chosen[sense] = word.definitions[max(options, key=scores.__getitem__)][0]
    return chosen


def cold_align(scratch: Path, *options: str) -> Cost:
    sources = "--wordnet", WORDNET, "--dictionary", f"{KIND}={DICTIONARY}"
    command = *COMMAND, "align", *sources, "--out", scratch / "out", *options
    return time_process(*command, environment={"WN_HOMONYMY_CACHE": scratch / "cache"})


def agreement(folder: Path, expected: dict[Sense, str]) -> str:
    [evidence] = read_evidence(folder, [KIND], context=False).dictionaries
    same = sum(
        evidence.words[sense.wordform].candidates[sense.key][0].entry == entry
        for sense, entry in expected.items()
    )
    return f"same entry for {same:,} of {len(expected):,} senses with a choice ({same / len(expected):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timed", type=int, default=600, help="wordforms on which to time the procedure")
    parser.add_argument("--compared", type=int, default=400, help="wordforms with a choice to compare")
    parser.add_argument("--context", action="store_true", help="also time `align --context`")
    options = parser.parse_args()

    words, chance = read_words(), random.Random(0)
    timed = chance.sample(words, options.timed)
    compared = chance.sample([w for w in words if any(map(w.has_choice, w.senses))], options.compared)
    model = SentenceTransformer(DEFAULT_MODEL, device="cpu")
    expected = word_by_word(model, compared)  # This also warms the model up.
    texts, timed_texts = sum(map(len, words)), sum(map(len, timed))
    theirs = Cost(time_call(lambda: word_by_word(model, timed)).seconds * texts / timed_texts)
    beside = f"word by word over {texts:,} texts, scaled from {timed_texts:,}"

    with tempfile.TemporaryDirectory() as folder:
        plain, context = Path(folder, "plain"), Path(folder, "context")
        report("Cold align", cold_align(plain), beside, theirs, agreement(plain / "out", expected))
        if options.context:
            report("Cold align --context", cold_align(context, "--context"), beside, theirs)


if __name__ == "__main__":
    main()
