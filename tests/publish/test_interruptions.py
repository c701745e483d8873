"""A publish that is killed, or that fills the disk."""

import errno
import os
import signal
import subprocess
import sys

import pytest
import toy
from crawler import crawl
from killing import ARM_THE_KILL
from linked_data import BASE, WHO

from wn_homonymy.paths import WORK
from wn_homonymy.publish import pages
from wn_homonymy.web.site import Site

KILLED = f"""
import pkgutil, sys
from wn_homonymy.commands import main

pkgutil.resolve_name("wn_homonymy.publish.pages")._BATCH = 10  # so that there are workers to leave behind
owner, name, survived, *arguments = sys.argv[1:]
{ARM_THE_KILL}
main(arguments)
"""


@pytest.mark.parametrize(
    ("owner", "name", "survived"),
    [
        ("wn_homonymy.gate.assemble", "check_file", 0),
        ("wn_homonymy.publish.run", "write_archive", 0),
        ("wn_homonymy.support.staging", "_move_in", 30),
    ],
)
def test_a_killed_publish(publish, release, out, owner, name, survived):
    before = toy.contents(out)
    arguments = (
        owner,
        name,
        str(survived),
        "publish",
        "--from",
        release,
        "--out",
        out,
        "--base-iri",
        BASE,
        *WHO,
    )
    assert subprocess.run([sys.executable, "-c", KILLED, *arguments]).returncode == -signal.SIGKILL
    if name == "_move_in":  # each file is the old one or the new one, and the next run finishes the move
        assert before.keys() <= toy.contents(out).keys()
    else:
        assert {name: x for name, x in toy.contents(out).items() if not name.startswith(WORK)} == before
    assert publish().code == 0
    assert crawl(out, BASE)[0] == []
    assert toy.contents(out).keys() == before.keys()


@pytest.mark.parametrize("path", ["word/bank/", "dataset/"])  # the first is a worker's
def test_a_full_disk(publish, out, monkeypatch, path):
    def fill_up(site, wanted, turtle=Site.turtle):
        if wanted == path:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return turtle(site, wanted)

    before = toy.contents(out)
    with monkeypatch.context() as patch:
        patch.setattr(pages, "_BATCH", 10)
        patch.setattr(Site, "turtle", fill_up)
        assert "No space left" in publish().err
    assert toy.contents(out) == before
    assert publish().code == 0
