import csv
import io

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
        (".txt", "{R}\n{M}\n", "{R} bank-1\n{M} bank-2\n"),
    ],
)
def test_layouts(run, suffix, text, expected):
    assert run(text, suffix) == expected.format(**KEYS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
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
    ],
)
def test_refusals(run, text, options, message):
    with pytest.raises(HomonymyError, match=message):
        run(text, ".csv", **options)


def test_the_report_tells_kinds_of_miss_apart(cli, release, tmp_path):
    keys = [KEYS["R"], KEYS["O"], KEYS["O"], "bank%1:15:00::", "bank_note%1:21:00::", "bank%1:14"]
    (path := tmp_path / "gold.key.txt").write_text("".join(f"d{n} {key}\n" for n, key in enumerate(keys)))
    missed = annotate(path, layer=load(path=release)).missed
    assert [(x.cause, x.line, x.count) for x in missed] == [
        ("out of scope", 2, 2),
        ("unknown", 4, 1),
        ("multiword", 5, 1),
        ("malformed", 6, 1),
    ]
    outcome = cli("annotate", path, "--from", release)
    assert outcome.out.startswith("d0 bank%1:17:01:: bank-1\nd1 otter%1:05:00::\n")
    assert "1 of 6 sense keys have a lemma" in outcome.err
    assert "line 6: 'bank%1:14'" in outcome.err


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
