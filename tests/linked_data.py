import re

import httpx
import pytest
import toy
from serving import file_host, served

from wn_homonymy.publish.publisher import Publisher
from wn_homonymy.publish.run import publish
from wn_homonymy.view import open_view

SENSES = [
    *toy.SENSES,
    ("mole%1:05:00::", "a small animal that digs unseen", "1", "Dutch", "mol"),
    ("mole%1:18:00::", "a spy who digs in unseen </script><img src=x>", "1", "Dutch", "mol"),
]
GONE = [("gone%3:00:00::", "not here", "1", "", ""), ("gone%3:00:01::", "used up", "1", "", "")]
SPLIT_CON = "".join(
    f"con\t{key}\t\t\treviewer\tTwo words.\tmodel\ttoy-model\n" for key in ("con%1:04:00::", "con%2:41:00::")
)


def write_sources(folder, senses, reviews):
    recipe = toy.write_recipe(folder, senses, reviews)
    text = toy.write_wordnet(folder / "later.xml", senses, "2").read_text(encoding="utf-8")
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
    toy.cut(write_sources(folder, SENSES + GONE, toy.REVIEWS + SPLIT_CON))
    return toy.cut(write_sources(folder, SENSES, toy.REVIEWS)).folder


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
    publisher = Publisher('Words & "Things" </script>', "words@example.org")
    publish(open_view(release, base_iri=base), publisher, folder)
    return folder, base
