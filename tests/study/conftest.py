"""An invented language, in which the two lemmas of a homonym keep different company."""

import random
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
import toy

from wn_homonymy.pipeline import build
from wn_homonymy.study import Inputs, Settings, run_study

TOPICS = ("river reed mud heron ford", "coin debt loan purse vault")
MARKUP = '</script><img src=x onerror="document.title=1"> & {{ 7*7 }}'
# Each sense's lemma, which is also the topic of its sentences.
HOMONYMS = {"null": "01", "o'dax": "001", "con": "0011", "wug": "00011", "fep": "000111", "toma": "0111"}
CONTROLS = {"blick": "00", "zup": "111", "kiki": "0000", "bouba": "11111", "glorp": "000000", "snib": "1111"}
SENSES = [
    (f"{form}%1:06:{number:02}::", form, int(lemma))
    for form, lemmas in (HOMONYMS | CONTROLS).items()
    for number, lemma in enumerate(lemmas)
]


@dataclass(frozen=True)
class World:
    corpus: Path
    gold: Path
    release: Path
    wordnet: Path
    model: Path
    markup = MARKUP
    homonyms = HOMONYMS
    controls = CONTROLS

    def run(self, words=(), settings=(), **inputs):
        inputs = {name: getattr(self, name) for name in ("corpus", "gold", "release", "wordnet")} | inputs
        return run_study(words, Inputs(**inputs), Settings(**{"model": str(self.model), **dict(settings)}))

    @property
    def options(self):
        named = {"corpus": self.corpus, "from": self.release, "wordnet": self.wordnet, "model": self.model}
        return [f"--{name}={path}" for name, path in named.items()]


def write_corpus(folder):
    draw, sentences, keys = random.Random(0), [], []
    for key, form, topic in SENSES:
        for _ in range(4):
            before, after = (draw.choices(TOPICS[topic].split(), k=draw.randint(9, 11)) for _ in "ab")
            after += ["mud", MARKUP] if form == "wug" else []
            left, right = ("".join(f"<wf>{escape(word)}</wf>" for word in side) for side in (before, after))
            sentences.append(
                f'<sentence>{left}<instance id="t{len(keys)}">{form}</instance>{right}</sentence>'
            )
            keys.append(f"t{len(keys)} {key}\n")
    (folder / "tiny.gold.key.txt").write_text("".join(keys))
    (folder / "tiny.data.xml").write_text(f"<corpus><text>{''.join(sentences)}</text></corpus>")
    return folder / "tiny.data.xml"


def write_model(folder):
    """A random BERT, with its attention turned up so that a word's vector is mostly its company."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = [*" ".join(TOPICS).split(), *HOMONYMS, *CONTROLS, "o", "'", "dax", "##s"]
    vocabulary = {word: id for id, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    model = BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=64, **sizes))
    model.encoder.layer[0].attention.output.dense.weight.data *= 1000
    model.embeddings.position_embeddings.weight.data *= 0.1
    model.save_pretrained(folder)
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    origins = ("Old Norse", "Latin")
    senses = [
        (key, f"{TOPICS[topic]} {number} {MARKUP * (form == 'wug')}".strip(), str(topic), origins[topic], "")
        for number, (key, form, topic) in enumerate(SENSES)
    ]
    senses += [(f"unheard%1:06:0{n}::", f"{TOPICS[n]} unheard", str(n), origins[n], "") for n in (0, 1)]
    reviews = f"{toy.REVIEWS.splitlines()[0]}\tguideword\n" + "".join(
        f"{form}\t{' '.join(key for key, *rest in SENSES if rest == [form, topic])}"
        f"\t{origins[topic]}\tx\treviewer\tInvented.\tmodel\ttoy-model\t{TOPICS[topic].split()[0]}\n"
        for form in HOMONYMS
        for topic in (0, 1)
    )
    release = build(toy.write_recipe(folder / "recipe", senses, reviews), folder / "release").folder
    (folder / "truth.tsv").write_text("sense_key\tgroup\n" + "".join(f"{s[0]}\tg{s[2]}\n" for s in senses))
    model = write_model(folder / "bert")
    return World(write_corpus(folder), folder / "truth.tsv", release, folder / "recipe/toy.xml", model)


@pytest.fixture(scope="session")
def whole_study(world):
    return world.run()
