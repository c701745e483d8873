import re

import pytest
import wn
from lmf_samples import projection_for, wn_database, write

from wn_homonymy.emit.lmf import write_package
from wn_homonymy.gate import lmf
from wn_homonymy.gate.lmf import RULES
from wn_homonymy.gate.lmf_reader import read_extension
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.package import read_chunks

LOW = "mini-low--key__5.00.00.low.01"


def check_lmf(path, base, dtd=None):
    return lmf.check_lmf(path, base, dtd)[0]


def homonym(target):
    return f'<SenseRelation relType="other" target="{target}" dc:type="homonym"/>'


def link(kind, target, lemma):
    return f'<SenseRelation relType="other" target="{target}" dc:type="{kind}" dc:identifier="{lemma}"/>'


def inside(sense, addition):
    return f'(<ExternalSense id="{sense}">)', rf"\1{addition}"


BROKEN = [
    ("LMF001", [("</LexicalResource>", "")]),
    ("LMF001", [("SYSTEM [^>]*", '[<!ENTITY e "text">]')]),
    ("LMF002", [("UTF-8", "utf-8")]),
    ("LMF002", [("<!DOCTYPE", "\n<!DOCTYPE")]),
    ("LMF002", [("https://globalwordnet.github.io/schemas/dc/", "http://purl.org/dc/elements/1.1/")]),
    ("LMF002", [("LexiconExtension", "Lexicon")]),
    ("LMF004", [('version="1\\+"', 'version="1"')]),
    ("LMF004", [('"b3"', '"b9"')]),
    ("LMF004", [('"mini-bank-v"', '"mini-firm-n"')]),
    ("LMF005", [("(</ExternalSense>)", r'\1<ExternalSense id="b1"/>')]),
    ("LMF005", [('target="b1" dc:type="homonym"', 'target="f9" dc:type="homonym"')]),
    ("LMF006", [('(id="b3">)<[^>]*>', r"\1")]),
    ("LMF006", [('(id="b3">)(<[^>]*>)', r"\1\2\2")]),
    ("LMF006", [(' dc:identifier="low-key-1"', "")]),
    ("LMF007", [('(id="b3">[^>]*target=)"b2"', r'\1"b4"')]),
    ("LMF007", [('(id="b3">[^>]*target=)"b2"', r'\1"b1"')]),
    ("LMF007", [('(id="b3">[^>]*target=)"b2"', r'\1"b3"')]),
    ("LMF008", [(f'target="{LOW}"', 'target="b1"'), ("low-key-1", "bank-1")]),
    ("LMF008", [('dc:subject="curated"', 'dc:subject="within_pos"')]),
    ("LMF009", [inside("b2", homonym("b3")), inside("b3", homonym("b2"))]),
    ("LMF009", [inside("b1", homonym("b3")), inside("b3", homonym("b1"))]),
    ("LMF009", [('"homonym" dc:identifier="bank-1"', '"homonym" dc:identifier="bank-7"')]),
    ("LMF010", [('<[^>]*"b1" dc:type="homonym"[^>]*>', "")]),
    ("LMF011", [('<[^>]*dc:type="homonym"[^>]*>', "")]),
    ("LMF011", [inside("b1", homonym(LOW)), inside(LOW, homonym("b1"))]),
    ("LMF012", [("0.750", "1.5")]),
    ("LMF012", [("0.750", "nan")]),
    ("LMF012", [("0.750", "high")]),
    ("LMF013", [("(?s)<ExternalLexicalEntry.*</ExternalLexicalEntry>", "")]),
    ("LMF014", [inside("b1", "<Count>3</Count>")]),
    ("LMF014", [inside("b1", '<SenseRelation relType="also" target="b2"/>')]),
    ("LMF015", [('dc:subject="curated"', 'dc:subject="raw"')]),
    ("LMF015", [(' note="aligned"', "")]),
    ("LMF015", [(' confidenceScore="0.750"', "")]),
    ("LMF015", [('note="aligned"', 'note="no entry found"')]),
    ("LMF016", [(' confidenceScore="0"', "")]),
    ("LMF016", [("wn-homonymy-mini", "a-mini")]),
    ("LMF017", [inside("b3", link("parent", "f1", "firm-1"))]),
    ("LMF017", [inside("b1", link("parent", "f1", "low-1"))]),
    ("LMF018", [inside("b1", link("parent", "f1", "firm-1")), inside("f1", link("parent", "b1", "bank-1"))]),
    ("LMF018", [inside("b1", link("parent", "b1", "bank-1"))]),
    ("LMF018", [inside("b1", link("parent", "gone", "gone-1"))]),
    ("LMF018", [inside("b1", link("homophone", "f1", "firm-1"))]),
]


@pytest.fixture
def base(tmp_path):
    return read_base(write(tmp_path / "mini.xml"))


@pytest.fixture
def package(base, tmp_path):
    return write_package(projection_for(base), tmp_path)


def broken(package, edits):
    text = b"".join(read_chunks(package)).decode()
    for pattern, replacement in edits:
        text, count = re.subn(pattern, replacement, text)
        assert count
    return write(package.with_name("broken.xml"), text)


def codes(report, outcome):
    return {check.code for check in report.checks if check.outcome == outcome}


def test_a_sound_package_passes_all_that_can_run(package, base):
    assert codes(check_lmf(package, base), "passed") == set(RULES) - {"LMF003"}
    assert codes(check_lmf(package, None), "not run") == {"LMF003", "LMF004", "LMF008", "LMF011"}
    assert read_extension(package).extends == "mini:1+"


@pytest.mark.parametrize(("code", "edits"), BROKEN)
def test_a_broken_file_trips_its_rule(package, base, code, edits):
    report = check_lmf(broken(package, edits), base)
    assert code in codes(report, "failed") == {finding.code for finding in report.findings}
    assert [check.code for check in report.checks] == list(RULES)


@pytest.mark.parametrize(
    "edit",
    [
        (' email=""', ""),
        (' license="[^"]*"', ""),
        ("\n", "\r"),
    ],
)
def test_a_header_that_wn_refuses_fails_without_the_dtd(package, base, tmp_path, edit):
    path = broken(package, [edit])
    assert codes(check_lmf(path, base), "failed") == {"LMF002"}
    with wn_database(tmp_path / "wn", tmp_path / "mini.xml"), pytest.raises((wn.Error, AssertionError)):
        wn.add(path, progress_handler=None)


def test_a_link_outside_its_sense_is_not_counted(package, base):
    path = broken(package, [('(<ExternalSense id="b3")>(<[^>]*>)</ExternalSense>', r"\1/>\2")])
    assert codes(check_lmf(path, base), "failed") == {"LMF006", "LMF014"}


def test_every_rule_has_a_broken_file():
    assert {code for code, _ in BROKEN} | {"LMF003"} == set(RULES)


def test_a_dtd_at_hand_is_applied(package, base, tmp_path, monkeypatch):
    (tmp_path / "schemas").mkdir()
    write(tmp_path / "schemas" / "WN-LMF-1.4.dtd", "<!ELEMENT LexicalResource EMPTY>")
    monkeypatch.setenv("WN_HOMONYMY_DATA", str(tmp_path))
    assert codes(check_lmf(package, base), "failed") == {"LMF003"}


def test_an_extension_of_format_1_is_held_to_the_rules_of_its_time(package, base):
    edits = ("wn-homonymy-", "homonymy-raw-"), ('"curated"', '"raw"'), (' confidenceScore="0"', "")
    report = check_lmf(broken(package, edits), base)
    assert (report.findings, report.checks[-1].code) == ((), "LMF014")


def test_the_real_dtd(package, base, shared_data):
    dtd = shared_data / "schemas/WN-LMF-1.4.dtd"
    assert codes(check_lmf(package, base, dtd), "passed") == set(RULES)
    (finding,) = check_lmf(broken(package, [('(id="b3")', r'\1 colour=""')]), base, dtd).findings
    assert (finding.code, "colour" in finding.message) == ("LMF003", True)
    (finding,) = check_lmf(broken(package, [(' email=""', ' email="" phone=""')]), base, dtd).findings
    assert (finding.code, finding.place) == ("LMF003", "line 4")
    assert "phone" in finding.message
