import re

import httpx
import pytest
import toy
from serving import file_host, served

from wn_homonymy.publish.publisher import Publisher
from wn_homonymy.publish.run import publish
from wn_homonymy.view import open_view

ONE_SENSE = """
    ban%1:10:00:: banks%1:18:00:: banknote%1:21:00:: bull's-eye%1:06:00:: constructor%1:18:00:: go%2:38:00::
    knight%1:18:00:: leaf%1:20:00:: leave%2:38:00:: mouse%1:05:00:: night%1:28:00:: pumice%1:27:00::
    resume%1:10:00:: riverbank%1:17:00:: shirt%1:06:00:: skirt%1:06:00:: ten%1:23:00:: wale%1:26:00::
    wales%1:15:00:: sea_otter%1:05:00::
"""
WRITTEN = {"banks": "Banks", "wales": "Wales", "give_up": "give up", "sea_otter": "sea otter"}
IRREGULAR = {"mouse": "mice", "go": "went", "leaf": "leaves"}
SENSES = [
    *toy.SENSES,
    ("mole%1:05:00::", "a small animal that digs unseen", "1", "Dutch", "mol"),
    ("mole%1:18:00::", "a spy who digs in unseen </script><img src=x>", "1", "Dutch", "mol"),
    *((key, f"what {key[:-10]} means", "1", "", "") for key in ONE_SENSE.split()),
    ("give_up%2:40:00::", "hand over", "", "", ""),
    ("give_up%2:33:00::", "stop trying", "", "", ""),
]
GONE = [("gone%3:00:00::", "not here", "1", "", ""), ("gone%3:00:01::", "used up", "1", "", "")]
SPLIT_CON = "".join(
    f"con\t{key}\t\t\t\t\t\t\t\tTwo words.\tmodel\ttoy-model\n" for key in ("con%1:04:00::", "con%2:41:00::")
)


TRACED = """wordform|senses|guideword|origin|etymon|formation|descent|parents|pronunciations
bank|bank%1:17:01::|river edge|Old Norse|bakki||Old Norse: bakki < Proto-Germanic: *bankô||bæŋk
bank|bank%1:14:00:: bank%1:06:00:: bank%2:40:00::|money|French|banque||\
French: banque < Italian: banca < Proto-Germanic: *bankô||bæŋk
bat|bat%1:05:00::|animal|Swedish|backa||Swedish: backa < ?Old Norse: blaka||bat
bat|bat%1:06:00:: bat%2:35:00::|stick|Old English|batt||Old English: batt||baɪt
banknote|banknote%1:21:00::||||derived||bank%1:14:00::|
riverbank|riverbank%1:17:00::||||derived||bank%1:17:01::|
shirt|shirt%1:06:00::||Old English|scyrte||Old English: scyrte < Proto-Germanic: *skurtijǭ||
skirt|skirt%1:06:00::||Old Norse|skyrta||Old Norse: skyrta < Proto-Germanic: *skurtijǭ||
wales|wales%1:15:00::||Old English|Wealas|name|Old English: Wealas||
wale|wale%1:26:00::||||name||wales%1:15:00::|
night|night%1:28:00::||Old English|niht||Old English: niht||naɪt
knight|knight%1:18:00::||Old English|cniht||Old English: cniht||naɪt
""".replace("|", "\t").splitlines()
BASE = "https://example.org/homonymy/"
WHO = "--publisher", "A Publisher", "--contact", "words@example.org"
NAME = 'Words & "Things" </script>'
REASON = "The animal is a <i>Norse</i> word."
REVIEWS = f"{TRACED[0]}\treason\tlabeller_kind\tlabeller\n" + "".join(
    f"{row}\t{REASON if row.startswith('bat') else 'As traced.'}\tmodel\ttoy-model\n" for row in TRACED[1:]
)


def write_wordnet(path, senses, version):
    text = toy.write_wordnet(path, senses, version).read_text(encoding="utf-8")
    for form, written in WRITTEN.items():
        text = text.replace(f'writtenForm="{form}"', f'writtenForm="{written}"')
    for form, inflected in IRREGULAR.items():
        text = re.sub(f'<Lemma writtenForm="{form}"[^>]*>', rf'\g<0><Form writtenForm="{inflected}"/>', text)
    path.write_text(text, encoding="utf-8")
    return text


def write_sources(folder, senses, reviews):
    recipe = toy.write_recipe(folder, senses, reviews)
    write_wordnet(folder / "toy.xml", senses, "1")
    text = write_wordnet(folder / "later.xml", senses, "2")
    lemma = '<Lemma writtenForm="bat" partOfSpeech="n"'
    text = text.replace(f"{lemma}/>", f"{lemma}><Pronunciation>bat</Pronunciation></Lemma>")
    stick = f'</LexicalEntry><LexicalEntry id="toy-stick">{lemma}><Pronunciation>bɑːt</Pronunciation></Lemma>'
    text = text.replace('<Sense id="toy-s5"', f'{stick}<Sense id="toy-s5"')
    text = re.sub(r'noun.artifact("><Definition>a small)', r"noun.animal\1", text)
    (folder / "later.xml").write_text(text, encoding="utf-8")
    recipe.write_text(recipe.read_text() + '[[wordnets]]\npath = "later.xml"\n')
    return recipe


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The toy on two wordnets, with pronunciations. A second cut retired lemmas of *con* and *gone*."""
    folder = tmp_path_factory.mktemp("linked")
    toy.cut(write_sources(folder, SENSES + GONE, REVIEWS + SPLIT_CON))
    return toy.cut(write_sources(folder, SENSES, REVIEWS)).folder


@pytest.fixture(scope="session")
def glossed(release):
    return release.with_name("later.xml")


@pytest.fixture(scope="session")
def server(release, glossed):
    limits = "--timeout", 1.5, "--max-result", 1, "--memory", 300
    with served("--from", release, "--wordnet", glossed, *limits) as running:
        yield running


@pytest.fixture(scope="session")
def http(server):
    with httpx.Client(base_url=server[0], timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A file host's folder, address and requests."""
    folder = tmp_path_factory.mktemp("host")
    with file_host(folder) as (address, requests):
        yield folder, address, requests


@pytest.fixture(scope="session")
def site(release, host):
    """A published site's folder and base IRI, which is not at the top of its host."""
    folder, base = host[0] / "homonymy", f"{host[1]}homonymy/"
    publisher = Publisher(NAME, "words@example.org")
    publish(open_view(release, base_iri=base), publisher, folder)
    return folder, base
