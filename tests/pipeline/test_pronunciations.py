import toy

from wn_homonymy.pipeline import build
from wn_homonymy.pipeline.recipe import read_recipe, with_overrides


def test_a_later_wordnet_lends_its_pronunciations_to_the_evidence(tmp_path):
    recipe = read_recipe(toy.write_recipe(tmp_path))
    later = toy.write_wordnet(tmp_path / "later.xml", version="2")
    lemma = '<Lemma writtenForm="bat" partOfSpeech="n"'
    spoken = f"{lemma}><Pronunciation>{{}}</Pronunciation></Lemma>"
    second_entry = f'</LexicalEntry><LexicalEntry id="toy-bat">{spoken.format("bɑt")}<Sense id="toy-s5"'
    text = later.read_text(encoding="utf-8").replace(f"{lemma}/>", spoken.format("bæt"))
    later.write_text(text.replace('<Sense id="toy-s5"', second_entry), encoding="utf-8")

    release = build(with_overrides(recipe, [str(tmp_path / "toy.xml"), str(later)]), tmp_path / "out")
    assert release.evidence.siblings.words["bat"].sound_apart == ((0, 1),)
