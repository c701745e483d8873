# ruff: noqa: F811 (a fixture is named as the argument that asks for it)
import shutil
from pathlib import Path

import pytest
from linked_data import BASE, WHO, glossed, host, http, release, server, site  # noqa: F401


@pytest.fixture
def publish(cli, release, tmp_path):
    def run(*options, source=release, base=BASE, who=WHO):
        return cli("publish", "--from", source, "--out", tmp_path / "out", "--base-iri", base, *who, *options)

    return run


@pytest.fixture
def copy(toy_release, tmp_path):
    return Path(shutil.copytree(toy_release, tmp_path / "copy"))


@pytest.fixture
def out(site, tmp_path):
    """A folder that already holds a site."""
    return Path(shutil.copytree(site[0], tmp_path / "out"))
