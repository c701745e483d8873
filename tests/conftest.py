"""Fixtures that the whole suite shares. The toy wordnet and dictionaries are described in `toy.py`."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
import toy

from wn_homonymy.commands import main


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """No test touches the user's cache, `wn` database or downloaded sources."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WN_HOMONYMY_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("WN_DATA_DIR", str(tmp_path_factory.mktemp("wn")))
        patch.setenv("WN_HOMONYMY_OFFLINE", "1")
        patch.delenv("WN_HOMONYMY_DATA", raising=False)
        yield


_DATA = Path(os.environ.get("WN_HOMONYMY_DATA") or Path(__file__).parents[2] / "shared" / "data")


@pytest.fixture(scope="session")
def shared_data():
    if not (_DATA / "wordnets").is_dir():
        pytest.skip("needs the real data: set WN_HOMONYMY_DATA")
    return _DATA


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capfd):
    """Run the command line in this process."""

    def run(*arguments):
        code, message = 0, ""
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code, message = (1, stop.code) if isinstance(stop.code, str) else (stop.code or 0, "")
        out, err = capfd.readouterr()
        return Outcome(code, out, err + message)

    yield run
    logging.getLogger("wn_homonymy").handlers.clear()  # their stream is closed with this test


@pytest.fixture(scope="session")
def toy_recipe(tmp_path_factory):
    return toy.write_recipe(tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="session")
def toy_wordnet(toy_recipe):
    return toy_recipe.with_name("toy.xml")


@pytest.fixture(scope="session")
def toy_release(toy_recipe, tmp_path_factory):
    """The folder of a real build of the toy wordnet. Copy it before you change it."""
    from wn_homonymy.pipeline import build

    return build(toy_recipe, tmp_path_factory.mktemp("release")).folder
