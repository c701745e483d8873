"""From what a user names, or leaves out, to the files and wordnets that an evaluation reads."""

import logging
from collections.abc import Sequence, Set
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.entry import Entries
from wn_homonymy.core.layer import Layer, Placement, recognise_all
from wn_homonymy.core.sense import Base
from wn_homonymy.dictionaries import read_dictionary
from wn_homonymy.evaluate.annotations import oed_tasks, read_annotations
from wn_homonymy.evaluate.formats import read_groups
from wn_homonymy.evaluate.gold import GOLD_WORDNET, Gold, gold_file, gold_files, read_gold
from wn_homonymy.evaluate.tasks import Task, matched_lemma_task, mwsa_sense_task
from wn_homonymy.paths import data_folder
from wn_homonymy.pipeline.recipe import DictionarySource, read_recipe, with_overrides
from wn_homonymy.pipeline.sources import locate_dictionary, read_wordnets
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import Wordnet, find_wordnet
from wn_homonymy.support.errors import HomonymyError, InputError

log = logging.getLogger(__name__)

MWSA_FILE = "mwsa/EN_NUIG_MWSA_1.json"


def gold_folder() -> Path:
    if folder := data_folder():
        return folder / "gold"
    raise HomonymyError("Name the gold file, or set WN_HOMONYMY_DATA to a folder that has gold/ in it.")


def read_golds(paths: Sequence[Path], base: Base) -> list[Gold]:
    """Each gold set once. Two of one source go by their files' names."""
    files = dict.fromkeys(file for path in paths for file in gold_files(path))
    golds = {file: read_gold(file, base) for file in files}
    names = [gold.name for gold in golds.values()]
    return [replace(g, name=str(file)) if names.count(g.name) > 1 else g for file, g in golds.items()]


def _with_glosses(wordnet: Wordnet) -> Base:
    """A release stores none, so its wordnet is fetched as for a build."""
    if wordnet.has_glosses:
        return wordnet.base
    (base,) = read_wordnets(with_overrides(read_recipe(), wordnets=[wordnet.lexicon.specifier])).values()
    return base


def gold_base(folder: Path | None, wordnet: str | None, *, glosses: bool = False) -> Base:
    """The named wordnet; else WordNet 3.0 if the release was built on it; else the release's first."""
    release = Release(folder)
    specifiers = [lexicon.specifier for lexicon in release.lexicons]
    default = GOLD_WORDNET if GOLD_WORDNET in specifiers else specifiers[0]
    if not (wordnet or glosses):
        return release.base(default)
    found = find_wordnet(wordnet or default, release)
    try:
        return _with_glosses(found) if glosses else found.base
    except HomonymyError as error:
        log.warning("%s\nGoing on without glosses. To see them, name the file with --wordnet.", error)
        return found.base


def gold_placements(layer: Layer, base: Base, golds: Sequence[Gold]) -> dict[str, Placement]:
    """The layer's rows for the gold's words, under the sense keys of `base`."""
    words = {form: base.words[form] for gold in golds for form in gold.wordforms}
    rows = {form: recognise_all(words[form], layer.placements.get(form, ())) for form in words}
    return {s.key: row for form in words for s, row in zip(words[form], rows[form], strict=True) if row}


def read_predictions(path: Path, base: Base, golds: Sequence[Gold]) -> dict[str, str]:
    """A table of sense key and group. A sense with an empty group is left out."""
    _, groups = read_groups(path, {sense.key for senses in base.words.values() for sense in senses})
    grouping = {key: group for key, group in groups.items() if group}
    if not any(key in gold.labels for key in grouping for gold in golds):
        raise InputError(path, "gives a group to none of the gold's sense keys")
    return grouping


def comparison_tasks(gold_path: Path | None, mwsa: Path | None, wordnet: str, dictionary: str) -> list[Task]:
    """The paper's tasks with the OED. With another dictionary, matched groups and MWSA stand in."""
    if gold_path is None:
        gold_path, mwsa = gold_folder() / "maudslay-teufel", mwsa or gold_folder() / MWSA_FILE
    (source,) = with_overrides(read_recipe(), dictionaries=[dictionary]).dictionaries
    base = _with_glosses(find_wordnet(wordnet, Release()))
    gold = read_gold(gold_path, base)
    if source.kind == "oed":
        annotated = {annotation.item[0] for annotation in read_annotations(gold_file(gold_path)).values()}
        return list(oed_tasks(gold_file(gold_path), base, _entries(source, annotated)))
    lemmas = matched_lemma_task(gold, base, _entries(source, gold.wordforms), source.name)
    return [lemmas, mwsa_sense_task(mwsa)] if mwsa else [lemmas]


def _entries(source: DictionarySource, wordforms: Set[str]) -> Entries:
    found = locate_dictionary(source)
    assert found  # only an optional source can be missing, and one that is named is not optional
    return read_dictionary(source.kind, found.location, wordforms)
