from dataclasses import replace

import pytest
from msgspec import structs
from random_graph import random_graph
from random_layer import awkward_base, manifest_for

from wn_homonymy.release.projection import project


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    base = awkward_base(tmp_path_factory.mktemp("base") / "toy.xml")
    first, *others = base.words["bat"]
    spoken = (structs.replace(first, examples=("a <b>bat</b>",)), *others)
    return replace(base, words={**base.words, "bat": spoken})


@pytest.fixture(scope="session")
def manifest(base):
    return manifest_for(base)


@pytest.fixture(scope="session")
def layer(base):
    return random_graph(base, 1)


@pytest.fixture(scope="session")
def projection(layer, base, manifest):
    return project(layer, base, "curated", manifest)
