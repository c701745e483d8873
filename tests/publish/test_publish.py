import gzip
import hashlib
import json
import os
import shutil
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import lxml.html
import pytest
import toy
import yaml
from crawler import crawl
from linked_data import BASE, NAME, REVIEWS, SENSES, write_sources
from rdflib import DCTERMS, FOAF, VOID, Graph, namespace

from wn_homonymy import release as release_module
from wn_homonymy.core.manifest import read_manifest, write_manifest
from wn_homonymy.gate.release import check_release
from wn_homonymy.publish import pages
from wn_homonymy.support.files import file_digest


def edit_manifest(folder, **changes):
    write_manifest(replace(read_manifest(folder), **changes), folder)


def test_no_link_is_broken_and_every_iri_has_its_document(site):
    faults, counts = crawl(*site)
    assert faults == []
    assert counts["IRIs"] > 150
    assert "wnh:RetiredLemma" in (site[0] / "word/gone/index.ttl").read_text(encoding="utf-8")


def test_the_crawler_finds_faults(site, out):
    (out / "word/bat/index.html").unlink()
    (out / "word/bank/index.ttl").write_text("")
    faults = crawl(out, site[1])[0]
    assert f"broken link: {site[1]}word/bat/" in faults
    assert f"no document: {site[1]}word/bank/#form" in faults


def test_names_are_safe_on_any_file_system(site):
    names = [str(path.relative_to(site[0])) for path in site[0].rglob("*")]
    assert len({name.lower() for name in names}) == len(names)
    assert {"word/w__con", "word/ha-ha", "word/o_27clock", "word/null"} <= set(names)


def test_the_dumps_are_a_release_with_true_checksums_and_counts(site):
    folder, base = site
    (dumps,) = (folder / "dumps").iterdir()
    assert not check_release(dumps).findings
    sums = dict(reversed(line.split("  ")) for line in (dumps / "SHA256SUMS").read_text().splitlines())
    files = {name: hashlib.sha256(content).hexdigest() for name, content in toy.contents(dumps).items()}
    assert sums == {name: digest for name, digest in files.items() if name != "SHA256SUMS"}

    metadata = Graph().parse(folder / "metadata.ttl")
    for url in metadata.objects(None, namespace.DCAT.downloadURL):
        assert (folder / url.removeprefix(base)).is_file()
    for part, url in metadata.subject_objects(VOID.dataDump):
        dump = Graph().parse(data=gzip.decompress((folder / url.removeprefix(base)).read_bytes()))
        assert len(dump) == int(metadata.value(part, VOID.triples))
    assert list(map(str, metadata.objects(None, DCTERMS.publisher / FOAF.name))) == [NAME]


DOWNLOAD = """
import sys, wn
wn.add(sys.argv[1], progress_handler=None)
wn.config.load_index(sys.argv[2])
wn.download("wn-homonymy-toy-2", progress_handler=None)
print(wn.lexicons(lexicon="wn-homonymy-toy-2")[0].email)
for sense in wn.Wordnet("toy:2 wn-homonymy-toy-2").senses("bank"):
    links = sense.relations("other", data=True)
    print(*(link.metadata()["identifier"] for link in links if link.subtype not in ("homonym", "doublet")))
"""


def test_wn_downloads_the_layer_from_the_site(site, glossed, tmp_path):
    command = [sys.executable, "-c", DOWNLOAD, glossed, site[0] / "index.toml"]
    printed = subprocess.check_output(command, env={**os.environ, "WN_DATA_DIR": str(tmp_path)}, text=True)
    assert printed.split() == ["words@example.org", "bank-1", "bank-2", "bank-2", "bank-2"]


def test_the_registries_are_told_the_same_facts(site):
    folder, base = site
    name, registries = NAME, folder / "registries"
    page = lxml.html.parse(folder / "index.html")
    schema = json.loads(page.xpath("//script[@type='application/ld+json']/text()")[0])
    cloud = json.loads((registries / "lod-cloud.json").read_bytes())
    zenodo = json.loads((registries / "zenodo.json").read_bytes())
    assert (
        schema["publisher"]["name"] == cloud["contact_point"]["name"] == zenodo["creators"][0]["name"] == name
    )
    urls = [file["contentUrl"] for file in schema["distribution"]] + [
        cloud["full_download"][0]["download_url"]
    ]
    urls += [file["access_url"] for file in cloud["other_download"] + cloud["example"]]
    assert all((folder / url.removeprefix(base)).is_file() for url in urls)
    card = yaml.safe_load(
        (registries / "huggingface/README.md").read_text(encoding="utf-8").split("---\n")[1]
    )
    assert [config["data_files"] for config in card["configs"]] == ["layer.tsv", "lemmas.tsv"]
    assert all(link["value"].isdigit() for link in cloud["links"])
    assert "Maudslay" in schema["citation"][1] == zenodo["references"][0]


def test_one_archive_holds_the_dumps(site, tmp_path):
    (archive,), (dumps,) = site[0].glob("registries/*.zip"), (site[0] / "dumps").iterdir()
    shutil.unpack_archive(archive, tmp_path)
    assert toy.contents(tmp_path / archive.stem) == toy.contents(dumps)


def test_another_variant_and_base_behind_a_redirect(publish, release, tmp_path):
    options = "--variant", "within_pos", "--wordnet", release.with_name("toy.xml"), "--site", BASE
    who = "--publisher", "A Publisher", "--contact", "https://example.org/contact"
    assert publish(*options, "--issued", "2027-01-31", base="https://w3id.org/other/", who=who).code == 0
    out = tmp_path / "out"
    assert crawl(out, "https://w3id.org/other/")[0] == []
    assert "sloping ground" in (out / "word/bank/index.html").read_text(encoding="utf-8")
    assert not any(b"sloping" in gzip.decompress(path.read_bytes()) for path in out.glob("dumps/**/*.gz"))
    assert f'url = "{BASE}dumps/' in (out / "index.toml").read_text()
    assert "mailto:" not in (out / "metadata.ttl").read_text(encoding="utf-8")


def test_a_new_version_keeps_old_dumps_and_other_files(publish, release, out, tmp_path):
    (out / "CNAME").write_text("example.org")
    (old,) = (out / "dumps").iterdir()
    before = toy.contents(old)
    folder = Path(shutil.copytree(release.parent, tmp_path / "later"))
    later = toy.cut(write_sources(folder, [x for x in SENSES if not x[0].startswith("mole")], REVIEWS)).folder
    assert publish(source=later).code == 0
    assert toy.contents(old) == before
    assert (out / "CNAME").exists()
    assert "is retired" in (out / "word/mole/index.html").read_text(encoding="utf-8")
    assert len([*out.glob("registries/*.zip")]) == 1
    assert "mole-1 (curated) was retired, and would return" in publish().err


def test_an_id_on_the_site_keeps_its_meaning(publish, out, tmp_path):
    """Two people each cut a release, and number the lemmas of *bank* the other way round."""
    before = toy.contents(out)
    theirs = toy.cut(write_sources(tmp_path / "theirs", [*SENSES[1:], SENSES[0]], REVIEWS)).folder
    assert "would change the meaning" in publish(source=theirs).err
    assert "shows the variant curated" in publish("--variant", "raw").err
    assert toy.contents(out) == before


def test_a_read_only_install_can_be_published_twice(publish, copy, tmp_path):
    shutil.rmtree(copy / "rdf")  # as in a wheel
    shutil.rmtree(copy / "lmf")
    for path in copy, *copy.rglob("*"):
        path.chmod(0o555 if path.is_dir() else 0o444)
    assert publish(source=copy).code == publish(source=copy).code == 0
    assert all(path.stat().st_mode & stat.S_IWUSR for path in (tmp_path / "out").rglob("*"))


def test_pages_that_workers_write_are_the_same(publish, site, tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "_BATCH", 10)
    assert publish(base=site[1], who=("--publisher", NAME, "--contact", "words@example.org")).code == 0
    assert toy.contents(tmp_path / "out") == toy.contents(site[0])


def test_someone_elses_site_is_left_alone(publish, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/index.html").write_text("mine")
    assert "index.html: is in the way" in publish().err
    assert toy.contents(tmp_path / "out") == {"index.html": b"mine"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"base": "https://w3id.org/wn-homonymy/"}, "not the shipped layer"),
        ({"base": "http://W3ID.org/wn-homonymy/"}, "not the shipped layer"),
        ({"base": "https://example.org/no-slash"}, "ends in a slash"),
        ({"who": ("--publisher", " ", "--contact", "a@example.org")}, "publisher's name"),
        ({"who": ("--publisher", "A", "--contact", "")}, "neither an email"),
        ({"who": ("--publisher", "A", "--contact", "javascript://a@example.org")}, "neither an email"),
        ({"who": ("--publisher", "A")}, "--contact"),
    ],
)
def test_refusals(publish, tmp_path, options, cause):
    outcome = publish(**options)
    assert outcome.code
    assert cause in outcome.err + outcome.out
    assert not (tmp_path / "out").exists()


def test_the_shipped_layer_may_use_our_base_iri(publish, release, tmp_path, monkeypatch):
    monkeypatch.setattr(release_module, "CURRENT_RELEASE", release)
    outcome = publish(base="https://w3id.org/wn-homonymy/")
    assert outcome.code == 0
    assert "--site" in outcome.err
    assert not (tmp_path / "out/registries/w3id").exists()


def test_a_bad_site_is_not_blamed_on_the_base_iri(publish):
    assert publish("--site", "https://example.org/no-slash").err.startswith("error: --site ")


def test_a_closed_release_is_refused(publish, copy):
    edit_manifest(copy, redistributable=False)
    assert "not redistributable" in publish(source=copy).err


def test_nothing_is_published_past_the_gate(publish, copy, tmp_path):
    table = copy / "layer.tsv"
    table.write_bytes(table.read_bytes().replace(b"\t0.", b"\t7."))
    assert "has changed since the build" in publish(source=copy).err
    edit_manifest(copy, files=read_manifest(copy).files | {"layer.tsv": file_digest(table)})
    assert "nothing was released" in publish(source=copy).err
    assert not (tmp_path / "out").exists()
