import dataclasses
import gzip
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import toy
import wn
from msgspec.structs import replace
from random_graph import random_graph
from random_layer import WORDFORMS, awkward_base, write_random_release
from rdflib import Graph

from wn_homonymy.core.layer import Layer
from wn_homonymy.core.lemma import Etymon
from wn_homonymy.core.manifest import WordnetRecord
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.gate import assemble, lmf, rdf, release, tables
from wn_homonymy.gate.release import check_release
from wn_homonymy.paths import SHAPES
from wn_homonymy.release import Release
from wn_homonymy.release.bases import write_bases
from wn_homonymy.release.tables import write_layer

A, B = Etymon("French", "a", "fr:a"), Etymon("Latin", "b", "la:b")
DUMP, PACKAGE = "rdf/toy-1-curated.ttl.gz", "lmf/wn-homonymy-toy-1.tar.xz"


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    return tmp_path_factory.mktemp("base") / "toy.xml"


@pytest.fixture(scope="module")
def base(wordnet):
    return awkward_base(wordnet)


@pytest.fixture(scope="module")
def sound(base, tmp_path_factory):
    return write_random_release(base, random_graph(base, 0), "curated", tmp_path_factory.mktemp("release"))


@pytest.fixture
def folder(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "release")


def edit(name, change):
    def apply(folder):
        (folder / name).write_text(change((folder / name).read_text(encoding="utf-8")), encoding="utf-8")

    return apply


def first_row(name, **cells):
    def change(text):
        header, row, rest = text.split("\n", 2)
        row = dict(zip(header.split("\t"), row.split("\t"), strict=True)) | cells
        return "\n".join((header, "\t".join(row.values()), rest))

    return edit(name, change)


def repeat_a_row(text):
    return text + text.split("\n")[1] + "\n"


def curated(changes):
    """Change each curated lemma of some wordforms."""

    def apply(folder):
        layer = Release(folder).layer
        lemmas = {
            form: [replace(x, **changes.get(form, {})) if x.variant == "curated" else x for x in lemmas]
            for form, lemmas in layer.lemmas.items()
        }
        write_layer(Layer(layer.placements, lemmas), folder)

    return apply


def list_file(name):
    return edit(
        "manifest.json", lambda text: text.replace('"files": {', f'"files": {{{json.dumps(name)}: "0",')
    )


FAULTS = [
    ("REL001", edit("manifest.json", lambda text: text[:50])),
    ("REL001", lambda folder: (folder / "manifest.json").unlink()),
    ("REL002", list_file("../outside")),
    ("REL002", list_file("/outside")),
    ("REL003", lambda folder: (folder / "bases.zip").unlink()),
    ("REL003", edit("ids.tsv", lambda text: text + "\n")),
    ("REL004", edit("manifest.json", lambda text: re.sub(r'"layer.tsv": "\w+"', '"x": "0"', text))),
    ("REL005", lambda folder: (folder / DUMP).rename(folder / "rdf/other.ttl.gz")),
    ("TAB001", edit("layer.tsv", lambda text: text[:-20])),
    ("TAB001", lambda folder: (folder / "lemmas.tsv").unlink()),
    ("TAB002", edit("layer.tsv", lambda text: text.split("\n")[0] + "\n")),
    ("TAB003", edit("layer.tsv", repeat_a_row)),
    ("TAB003", edit("lemmas.tsv", repeat_a_row)),
    ("TAB004", first_row("layer.tsv", raw="bank-1")),
    ("TAB005", first_row("lemmas.tsv", lemma="gone-1")),
    ("TAB006", first_row("ids.tsv", event="retired")),
    ("TAB006", first_row("ids.tsv", lemma="gone-1")),
    ("TAB007", first_row("layer.tsv", confidence="nan", basis="aligned")),
    ("TAB008", first_row("layer.tsv", confidence="", basis="aligned")),
    ("TAB008", first_row("layer.tsv", confidence="0.5", basis="no entry found")),
    ("TAB001", lambda folder: (folder / "bases.zip").write_bytes(b"damaged")),
    ("TAB009", edit("layer.tsv", repeat_a_row)),
    ("TAB010", edit("layer.tsv", lambda text: re.sub(r"\nbat%.*", "", text, count=1))),
    ("TAB010", first_row("layer.tsv", consensus="")),
    ("TAB011", curated({"bank": {"parents": ("gone-1",)}})),
    ("TAB011", curated({"bank": {"parents": ("bat-1",)}, "bat": {"parents": ("bank-1",)}})),
    ("TAB011", curated({"bank": {"homophones": ("bat-1",)}, "bat": {"homophones": ()}})),
    ("TAB012", curated({"bank": {"descent": (Etymon("French", "prize (lever)", "fr:prize"),)}})),
    ("TAB012", curated({"bank": {"descent": (Etymon("French", "-.", "fr:-."),)}})),
    ("TAB012", curated({"bank": {"descent": (Etymon("French", "prise"),)}})),
    ("TAB012", curated({"bank": {"descent": (A,)}, "bat": {"descent": (Etymon("French", "b", A.id),)}})),
    ("TAB012", curated({"bank": {"descent": (A, B)}, "bat": {"descent": (B, A)}})),
]


def test_each_rule_has_a_fault_and_a_line_in_the_docs():
    assert {code for code, _ in FAULTS} == {*release.RULES, *release.FILE_RULES, *tables.RULES}
    page = (SHAPES.parent / "docs/validation.md").read_text(encoding="utf-8")
    named = {
        f"{kind}{n:03}"
        for kind, a, b in re.findall(r"([A-Z]{3})(\d+)(?: to \1(\d+))?", page)
        for n in range(int(a), int(b or a) + 1)
    }
    assert named == {*release.RULES, *release.FILE_RULES, *tables.RULES, *rdf.RULES, *lmf.RULES}


@pytest.mark.parametrize(("code", "spoil"), FAULTS, ids=[code for code, _ in FAULTS])
def test_a_fault_trips_its_rule(code, spoil, folder):
    spoil(folder)
    assert code in {check.code for check in check_release(folder).checks if check.outcome == "failed"}


@pytest.mark.parametrize("name", [DUMP, PACKAGE])
def test_a_sound_file_with_another_grouping_is_found(name, base, folder, tmp_path):
    other = write_random_release(base, random_graph(base, 1), "curated", tmp_path / "other")
    shutil.copy(other / name, folder / name)
    findings = check_release(folder).findings
    assert {(found.code, found.file) for found in findings} == {("REL003", name), ("REL005", name[4:])}


def test_a_link_that_the_tables_lack_is_found_in_each_file(folder):
    curated({form: {"homophones": ()} for form in WORDFORMS})(folder)
    found = {(x.file, x.message.split()[2]) for x in check_release(folder).findings if x.code == "REL005"}
    assert found == {(DUMP[4:], "homophone"), (PACKAGE[4:], "homophone")}


def test_a_release_of_format_1_and_each_of_its_files_passes(cli):
    folder = Path(__file__).parents[1] / "formats/1/current"
    for path in folder, *folder.glob("lmf/*"), *folder.glob("rdf/*"):
        assert cli("validate", path).code == 0


@pytest.mark.parametrize(("name", "code"), [(DUMP, "RDF001"), (PACKAGE, "LMF001")])
def test_a_truncated_file_is_a_finding(name, code, folder):
    (folder / name).write_bytes((folder / name).read_bytes()[:300])
    assert {found.code for found in check_release(folder).findings} == {"REL003", code}


@pytest.mark.parametrize(("seed", "variant"), list(enumerate(VARIANTS, 10)))
def test_random_layers_survive_table_lmf_wn_and_rdf(seed, variant, base, wordnet, tmp_path, monkeypatch):
    layer = random_graph(base, seed)
    folder = write_random_release(base, layer, variant, tmp_path / "release")
    grouping = layer.grouping(variant)
    assert check_release(folder).findings == ()
    assert Release(folder).layer.grouping(variant) == grouping

    monkeypatch.setattr(wn.config, "_data_directory", tmp_path)
    monkeypatch.setattr(wn.config, "_dbpath", tmp_path / "wn.db")
    assert wn.config.database_path.parent == tmp_path
    for path in wordnet, *folder.glob("lmf/*"):
        wn.add(path, progress_handler=None)
    in_wn = {
        sense.metadata()["identifier"]: relation.metadata()["identifier"]
        for sense in wn.senses()
        for relation in sense.relations("other", data=True)
        if relation.subtype == "etymological_lemma"
    }
    assert in_wn == grouping

    graph = Graph().parse(data=gzip.decompress(next(folder.glob("rdf/*")).read_bytes()))
    query = "SELECT ?key ?id { [] dct:identifier ?id; lexicog:describes/ontolex:sense/wnh:senseKey ?key }"
    assert {str(key): str(id) for key, id in graph.query(query, initNs=PREFIXES)} == grouping


def test_only_the_installed_release_may_lack_its_dumps(folder, monkeypatch):
    shutil.rmtree(folder / "rdf")
    monkeypatch.setattr(release, "IS_CHECKOUT", False)
    assert [found.code for found in check_release(folder).findings] == ["REL003"]
    monkeypatch.setattr(release, "CURRENT_RELEASE", folder)
    assert check_release(folder).findings == ()


def test_a_second_process_assembles_the_same_release(base, tmp_path, monkeypatch):
    bases = [dataclasses.replace(base, lexicon=dataclasses.replace(base.lexicon, version=n)) for n in "123"]
    lexicons, manifests = [each.lexicon for each in bases], []
    for limit in 10**9, -1:
        monkeypatch.setattr(assemble, "_MANY_SENSES", limit)
        folder = write_random_release(base, random_graph(base, 0), "curated", tmp_path / str(limit))
        write_bases(bases, folder)
        wordnets = tuple(WordnetRecord(lexicon, "", "file", 0, 0) for lexicon in lexicons)
        manifest = dataclasses.replace(Release(folder).manifest, wordnets=wordnets)
        manifests.append(assemble.assemble(folder, manifest, lmf=lexicons[:2], rdf=lexicons[::2]).manifest)
        assert check_release(folder).checks == manifests[-1].checks
    assert manifests[0] == manifests[1]


def test_validate_passes_a_real_build_and_lists_what_could_not_run(cli, toy_release):
    result = cli("validate", toy_release)
    assert result.code == 0
    assert re.search(
        r"not run on .*LMF003 \(WN-LMF-1.4.dtd.*\n\d+ checks passed, 0 failed, 1 not run", result.out
    )


def test_validate_prints_findings_and_exits_with_1(cli, folder):
    first_row("layer.tsv", confidence="2", basis="aligned")(folder)
    result = cli("validate", folder)
    assert result.code == 1
    assert "TAB007 layer.tsv: 'tween%1:00:00::: has confidence 2.0" in result.out
    assert "TAB007" in {
        found["code"] for found in json.loads(cli("validate", folder, "--json").out)["findings"]
    }


def test_validate_takes_a_lone_dump_or_package(cli, sound, wordnet, tmp_path):
    assert cli("validate", sound / DUMP).code == 0
    without_base = cli("validate", sound / PACKAGE)
    assert without_base.code == 0 and "its base, toy:1, is not at hand" in without_base.out
    with_base = cli("validate", sound / PACKAGE, "--wordnet", wordnet)
    assert with_base.code == 0 and "its base" not in with_base.out
    wrong_base = cli("validate", sound / PACKAGE, "--wordnet", toy.write_wordnet(tmp_path / "other.xml"))
    assert wrong_base.code == 1 and "LMF004" in wrong_base.out


@pytest.mark.parametrize(
    ("name", "said"),
    [("a.ttl", "RDF002"), ("a.jsonld", "RDF001"), ("a.xml", "LMF001"), ("a.csv", "not what the gate checks")],
)
def test_validate_refuses_an_empty_file(name, said, cli, tmp_path):
    (tmp_path / name).touch()
    result = cli("validate", tmp_path / name)
    assert result.code == 1 and said in result.out + result.err


def test_validate_exits_with_1_when_nobody_reads_its_findings(tmp_path):
    (tmp_path / "bad.ttl.gz").write_bytes(b"not gzip")
    command = [sys.executable, "-m", "wn_homonymy", "validate", tmp_path / "bad.ttl.gz"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 1


def test_validate_names_a_missing_path(cli, tmp_path):
    assert "no such file or folder" in cli("validate", tmp_path / "gone.ttl").err
