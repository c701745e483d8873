import json

from wn_homonymy import audit, load


def test_each_kind_of_remark(release, wordnet_files):
    remarks = audit(wordnet_files[0], layer=load(path=release))
    assert [(x.kind, x.wordform, [sense.lemma for sense in x.senses]) for x in remarks] == [
        ("entry spans lemmas", "bank", ["bank-1", "bank-2"]),
        ("entry spans lemmas", "null", ["null-1", "null-2"]),
        ("derivation crosses homonyms", "bank", ["bank-1", "bank-2"]),
        ("derivation misses the parent", "banker", ["banker-1", "bank-1"]),
        ("entries split a lemma", "zib", ["zib-1", "zib-1"]),
        ("unknown sense", "otter", [""]),
    ]


def test_a_version_that_the_layer_has_never_seen(cli, release, wordnet_files, tmp_path):
    text = wordnet_files[1].read_text().replace('version="1"', 'version="2"').replace('"i10"', '"i99"')
    (path := tmp_path / "later.xml").write_text(text.replace("pile of chips", "turn"))
    *_, unknown = json.loads(cli("audit", path, "--json", "--from", release).out)
    assert (unknown["kind"], unknown["senses"][0]["gloss"]) == ("unknown sense", "the dealer's turn")


def test_the_table_of_an_installed_wordnet(cli, release, installed):
    outcome = cli("audit", "old:3.0", "--from", release)
    assert outcome.out.splitlines()[-1].split("\t")[:3] == ["6", "unknown sense", "otter"]
    assert "entry spans lemmas: 2" in outcome.err


def test_a_wordnet_s_links_must_be_at_hand(cli, release):
    assert "wn download old:3.0" in cli("audit", "old:3.0", "--from", release).err
