"""What a plain `pip install` may pick. The test extra narrows it, so no other test would notice."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PLAIN = {each.name: each.specifier for each in map(Requirement, PROJECT["dependencies"])}


def test_tokenizers_has_the_api_that_the_default_encoder_calls():
    assert "0.23.3" in PLAIN["tokenizers"]
    assert "1.0.0" not in PLAIN["tokenizers"]


def test_torch_is_left_to_the_extras():
    assert not PLAIN.keys() & {"torch", "transformers", "sentence-transformers"}
