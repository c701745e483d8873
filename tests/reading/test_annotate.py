import csv
import io
import json
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wn_homonymy import HomonymyError, annotate, load

KEYS = {"R": "bank%1:17:01::", "M": "bank%1:14:00::", "D": "bank%2:40:00::", "O": "otter%1:05:00::"}


@pytest.fixture
def run(release, tmp_path):
    def annotated(text, suffix, encoding="utf-8", **options):
        path = tmp_path / f"input{suffix}"
        path.write_bytes(text.format(**KEYS).encode(encoding))
        return annotate(path, layer=load(path=release), **{"name": "L"} | options).content.decode(encoding)

    return annotated


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        (".csv", "id,tag\n1,{R}\n2,{O}\n3,", "id,tag,L\n1,{R},bank-1\n2,{O},\n3,,"),
        (".csv", 'a;key\r\n"x;\r\ny";"{M}"\r\n\r\n', 'a;key;L\r\n"x;\r\ny";"{M}";bank-2\r\n\r\n'),
        (".csv", "By me, today\n\nid,sense\n1,{R}\n", "By me, today\n\nid,sense,L\n1,{R},bank-1\n"),
        (".csv", "id,key,note\n1,{R}\n2,{M},x,\n", "id,key,note,L\n1,{R},,bank-1\n2,{M},x,bank-2,\n"),
        (".csv", "id,key\n1,{M};{D};{R}\n", "id,key,L\n1,{M};{D};{R},bank-2 bank-1\n"),
        (".csv", "id,key\n1,{R}\nid,key\n", "id,key,L\n1,{R},bank-1\nid,key,L\n"),
        (".csv", "key\n{R}\n", "key,L\n{R},bank-1\n"),
        (".csv", "1,{R},x\n2,{M},y\n", "1,{R},x,bank-1\n2,{M},y,bank-2\n"),
        (".tsv", 'w\tkey\n"\t_\n# c\nb\t{R}\n', 'w\tkey\tL\n"\t_\t\n# c\nb\t{R}\tbank-1\n'),
        (".tsv", 'w\tk\n"\t_\nb\t{R}\n"\t_\n', 'w\tk\tL\n"\t_\t\nb\t{R}\tbank-1\n"\t_\t\n'),
        (".txt", "d1\t{R}\ta b\n", "d1\t{R}\ta b\tbank-1\n"),
        (".txt", "id\tkey\rd1\t{R}\r", "id\tkey\tL\rd1\t{R}\tbank-1\r"),
        (".txt", "d1 {R}\r\nd2  {M} {D} \nd3 {O}", "d1 {R} bank-1\r\nd2  {M} {D} bank-2 \nd3 {O}"),
        (".key", "d1\t{R}\nd2\t{M}\t{R}\n", "d1\t{R}\tbank-1\nd2\t{M}\t{R}\tbank-2\tbank-1\n"),
        (".key", "# c\nbank.n 1 {R} !! 5%\nbank.n 2 U\n", "# c\nbank.n 1 {R} bank-1 !! 5%\nbank.n 2 U\n"),
        (
            ".key",
            "a {R}\nbank.n b {M}\n{R} {M}\n",
            "a {R} bank-1\nbank.n b {M} bank-2\n{R} {M} bank-1 bank-2\n",
        ),
        (".key", "bank.n.1 bank.n.01.bank\n", "bank.n.1 bank.n.01.bank bank-1\n"),
        (".key", "a 1,000%1:23:00::\nb {R}\nc {O}\n", "a 1,000%1:23:00:: 1,000-1\nb {R} bank-1\nc {O}\n"),
        (".csv", 'a,k\n1,"1,000%1:23:00::"\n2,{R}\n', 'a,k,L\n1,"1,000%1:23:00::","1,000-1"\n2,{R},bank-1\n'),
        (".csv", "id,key,synset\ni1,{R},bank.n.02\n", "id,key,synset,L\ni1,{R},bank.n.02,bank-1\n"),
        (
            ".csv",
            "Lemma,s\nbank,bank.n.01\nmice,i12\n",
            "Lemma,s,L\nbank,bank.n.01,bank-1\nmice,i12,mouse-1\n",
        ),
        (".csv", "s\nnew-bank__1.17.01..\n{R}\n", "s,L\nnew-bank__1.17.01..,bank-2\n{R},bank-1\n"),
        (
            ".txt",
            "a\tDT\t_\nb\tNN\t{R}\n\nc\tNN\t{O}\n",
            "a\tDT\t_\t_\nb\tNN\t{R}\tbank-1\n\nc\tNN\t{O}\t_\n",
        ),
        (".txt", "# s 1\na  _\nb  {R};{M}\n", "# s 1\na  _ _\nb  {R};{M} bank-1;bank-2\n"),
        (".txt", "1 a DT O\n2 b NN {R}\n", "1 a DT O _\n2 b NN {R} bank-1\n"),
        (".txt", "- : _\n--- : _\nb NN {R}\n", "- : _ _\n--- : _ _\nb NN {R} bank-1\n"),
        (".conll", "a DT\nb NN {R}\n", "a DT _ _\nb NN {R} bank-1\n"),
        (".txt", "{R}\n{M}\n", "{R} bank-1\n{M} bank-2\n"),
    ],
)
def test_layouts(run, suffix, text, expected):
    assert run(text, suffix) == expected.format(**KEYS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d1 {M}\nbank.n d2 {R}\nd3 {D}\n", "d1 bank-2\nbank.n d2 bank-1\nd3 bank-2\n"),
        (
            "bank.n d1 {M}\nd2 {R} {D}\nbank.n d3 {D}\n",
            "bank.n d1 bank-2\nd2 bank-1 bank-2\nbank.n d3 bank-2\n",
        ),
        ("d1 {M} {D}\nd2 None\n", "d1 bank-2\nd2 None\n"),
        ("d1 {M} {D}\nd2 {O} {R}\n", "d1 bank-2\nd2 {O} bank-1\n"),
        ("bank.n 1 {M}/0.5 {D}/0.3 {O}/.2\n", "bank.n 1 bank-2/0.5 bank-2/0.3 {O}/.2\n"),
    ],
)
def test_replacing_keys_for_a_scorer(run, text, expected):
    assert run(text, ".txt", replace=True) == expected.format(**KEYS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_is_kept(release, tmp_path, encoding):
    path = tmp_path / "a.csv"
    path.write_bytes("w,key\ncafé,{R}\n".format(**KEYS).encode(encoding))
    expected = "w,key,etymological_lemma\ncafé,{R},bank-1\n".format(**KEYS)
    assert annotate(path, layer=load(path=release)).content == expected.encode(encoding)


@pytest.mark.parametrize("column", ["Pred", "2"])
def test_choosing_a_column(run, column):
    assert run("gold,pred\n{R},{M}\n", ".csv", column=column).endswith(",bank-2\n")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("a,b\n1,2\n", {}, "no column of sense keys"),
        ("gold,pred\n{R},{M}\n", {}, "--column: gold, pred"),
        ("a,key\n1,{R}\n", {"column": "tag"}, "needs the columns: tag"),
        ("a,key\n1,{R}\n", {"column": "3"}, "no column 3"),
        ("key,L\n{R},x\n", {}, "already has a column L"),
        ("key,a\n{R},x\n{R},x,y\n", {}, "line 3: has more cells"),
        ('key,a\n{R},x\n{R},"x\n', {}, "line 3: a quotation mark"),
        ("a,key\n1,{R}\n", {"replace": True}, "is for key files"),
        ("a,s\nbank,bank.n.01\n", {}, "line 2: bank.n.01 is a synset.*--wordform"),
        ("a,s\nbank,00000001-n\n", {"wordform": "a"}, "line 2: .*offsets differ"),
    ],
)
def test_refusals(run, text, options, message):
    with pytest.raises(HomonymyError, match=message):
        run(text, ".csv", **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d1: {R}\nd2: {M}\n", "is YAML"),
        ("- id: 1\n  key: {R}\n", "is YAML"),
        ("keys:\n  - {R}\n", "is YAML"),
        ('d1 = "{R}"\n', "is TOML"),
        ("| id | key |\n|---|---|\n| 1 | {R} |\n", "is Markdown"),
        ('<?xml version="1.0"?>\n<a key="{R}"/>\n', "is XML"),
        ("a {R}\nb {R}\nsee the key {M}\n", "line 3: is not a line of a key file"),
        ('["{R}"]', "JSON with no field"),
        ('{{"a": "{R}", "b": "{M}"}}', "--column: a, b"),
        ('{{"a": "{R}"}}\n{{"a": \n', "line 3: is not valid JSON"),
        ('{{"a": "{R}", "a": "{M}"}}', "twice in one object"),
        ('{{"a": "{R}", "L": 1}}', "already has a field L"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_kind_of_file_is_refused_by_name(run, text, message):
    with pytest.raises(HomonymyError, match=message):
        run(text, ".txt")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<"k":"{R}","n":1.0>\r\n\r\n<"x":1>', '<"k":"{R}", "L": "bank-1","n":1.0>\r\n\r\n<"x":1>'),
        ('<"k":null>\n<"k":"{R}">\n', '<"k":null, "L": null>\n<"k":"{R}", "L": "bank-1">\n'),
        ('[\n\t<\n\t\t"k": "{M}"\n\t>\n]\n', '[\n\t<\n\t\t"k": "{M}", "L": "bank-2"\n\t>\n]\n'),
        ('<"k": [null, "{R}", "{O}"]>', '<"k": [null, "{R}", "{O}"], "L": [null, "bank-1", null]>'),
        ('<"t": [<"lemma": "bank", "k": "i1">]>', '<"t": [<"lemma": "bank", "k": "i1", "L": "bank-1">]>'),
    ],
)  # fmt: skip
def test_json(run, text, expected):
    text, expected = (x.replace("<", "{{").replace(">", "}}") for x in (text, expected))
    assert run(text, ".json") == expected.format(**KEYS)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.dictionaries(st.text('k"\\: é', max_size=4), st.text('k"\\:, {é\n')), min_size=1, max_size=4),
    st.booleans(),
)
def test_any_json_line_gains_one_field_and_nothing_else(release, tmp_path_factory, extras, escaped):
    records = [{**extra, "k": KEYS["R"], "after": extra.get("k")} for extra in extras]
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_text("".join(f"{json.dumps(x, ensure_ascii=escaped)}\n" for x in records), encoding="utf-8")
    lines = annotate(path, layer=load(path=release), name="L").content.splitlines()
    assert [*map(json.loads, lines)] == [record | {"L": "bank-1"} for record in records]


def test_the_report_tells_kinds_of_miss_apart(cli, release, tmp_path):
    keys = [KEYS["R"], "bank%1:99:00::", "bank%1:99:00::", "mouse%1:05:00::", "bank%1:14"]
    (path := tmp_path / "gold.key.txt").write_text("".join(f"d{n} {key}\n" for n, key in enumerate(keys)))
    missed = annotate(path, layer=load("raw", release)).missed
    assert [(x.cause, x.line, x.count) for x in missed] == [
        ("stale", 2, 2),
        ("out of scope", 4, 1),
        ("malformed", 5, 1),
    ]
    outcome = cli("annotate", path, "--from", release)
    assert outcome.out.startswith("d0 bank%1:17:01:: bank-1\nd1 bank%1:99:00::\n")
    assert "2 of 5 senses got a lemma" in outcome.err
    assert outcome.code == 1
    assert "line 5: 'bank%1:14' is in no known notation" in outcome.err


def test_stale_keys_can_be_kept_from_a_scorer(run):
    text = "a {R}\nb bank%1:99:00::\nc bank%1:99:00:: {M}\n"
    assert run(text, ".txt", replace=True, drop_stale=True) == "a bank-1\nc bank-2\n"


def test_a_long_file_gives_the_same_as_a_short_one(run):
    for suffix, head, rows in (
        (".txt", "", "a {R}\n# {R}\nb {O}\nx y {R}\nz {M} {R}\n{R}\nw !! {R}\n"),
        (".csv", "a,k\n", '"a",{R}\nb,{O}\n'),
    ):
        once = run(head + rows, suffix).splitlines(keepends=True)
        assert run(head + rows * 5000, suffix) == "".join(once + once[bool(head) :] * 4999)


def test_a_long_file_is_read_in_the_named_wordnet(release, tmp_path):
    (path := tmp_path / "a.txt").write_text("a {R}\nb {M}\nc bank%1:17:05::\n".format(**KEYS) * 5000)
    result = annotate(path, layer=load(path=release, wordnet="new:1"), replace=True, drop_stale=True)
    assert (result.content, result.covered) == (b"a bank-2\nc bank-1\n" * 5000, 10_000)


def test_standard_input(cli, release, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"d1 bank%1:17:01::\n")))
    assert cli("annotate", "-", "--replace", "--from", release).out == "d1 bank-1\n"


def test_corpora_become_tables_or_key_files(cli, release, tmp_path):
    sentence = '<sentence><wf>A</wf><instance id="a" lemma="bank">banks</instance></sentence>'
    (raganato := tmp_path / "x.data.xml").write_text(f"<corpus>{sentence}</corpus>")
    (keys := tmp_path / "x.gold.key.txt").write_text("a {R} {M}\n".format(**KEYS))
    (folder := tmp_path / "semcor/brown1/tagfiles").mkdir(parents=True)
    token = '<wf lemma="bank" lexsn="1:17:01::;1:14:00::">banks</wf>'
    (folder / "br.xml").write_text(f"<contextfile><s><wf>A</wf>{token}</s></contextfile>")
    for corpus, id in (raganato, "a"), (tmp_path / "semcor", "br.s1.t1"), (folder / "br.xml", "br.s1.t1"):
        rows = cli("annotate", corpus, "--from", release).out.splitlines()
        assert rows[1:] == [f"{id}\tbanks\tbank\tn\t{KEYS['R']} {KEYS['M']}\tbank-1 bank-2"]
        assert cli("annotate", corpus, "--replace", "--from", release).out == f"{id} bank-1 bank-2\n"
    for out in raganato, keys:
        assert "would lose" in cli("annotate", raganato, "--out", out, "--from", release).err


def test_writing_over_the_input(cli, release, tmp_path):
    (path := tmp_path / "a.key").write_text(original := "d1 bank%1:17:01::\n")
    path.chmod(0o600)
    (link := tmp_path / "link").symlink_to(path)
    assert cli("annotate", path, "--out", link, "--replace", "--from", release).code == 1
    assert path.read_text() == original
    assert cli("annotate", path, "--out", link, "--from", release).out == ""
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("d1 bank%1:17:01:: bank-1\n", 0o600)


def test_a_failed_write_leaves_the_input(cli, release, tmp_path):
    resource = pytest.importorskip("resource")
    (path := tmp_path / "a.key").write_text(original := "d1 bank%1:17:01::\n" * 10_000)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(original), limits[1]))
    try:
        outcome = cli("annotate", path, "--out", path, "--from", release)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "cannot be written" in outcome.err
    assert (path.read_text(), [*tmp_path.iterdir()]) == (original, [path])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    rows=st.lists(st.tuples(st.text('ab é,;\t"\n|%'), st.sampled_from("RMDO")), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_table_gains_one_column_and_nothing_else(release, tmp_path_factory, rows, delimiter, quoting):
    # A quoted tab in a TSV file cannot be told from a corpus whose token is a quotation mark.
    assume(delimiter != "\t" or not any("\t" in text for text, _ in rows))
    table = [["text", "tag"], *([text, KEYS[key]] for text, key in rows)]
    lemmas = ["L", *({"R": "bank-1", "O": ""}.get(key, "bank-2") for _, key in rows)]
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(table)
    text = annotate(path, layer=load(path=release), name="L").content.decode()
    found = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    assert found == [[*row, lemma] for row, lemma in zip(table, lemmas, strict=True)]


@pytest.mark.parametrize(
    ("suffix", "clean"),
    [
        (".csv", 'id,key\n"a, b",{R}\n2,{M}\n'),
        (".txt", "a DT _\nb NN {R}\n"),
        (".key", "d1 {R}\nbank.n d2 {M}/0.5 {R}/.5 !! c\n"),
        (".jsonl", '{{"k":"{R}"}}\n{{"t":[{{"k":["{M}",null]}}]}}\n'),
    ],
)
def test_a_mangled_file_loses_nothing_or_is_refused(release, tmp_path, suffix, clean):
    layer, path, draw = load(path=release), tmp_path / f"a{suffix}", random.Random(0)
    for _ in range(200):
        text = clean.format(**KEYS)
        at = draw.randrange(len(text))
        text = text[:at] + draw.choice([*'",;\t \n\r#%{]\\', "00000001-n"]) + text[at + draw.randrange(5) :]
        path.write_bytes(text.encode())
        try:
            result = iter(annotate(path, layer=layer).content.decode())
        except HomonymyError as error:
            assert str(path) in str(error)
        else:
            assert all(letter in result for letter in text)
