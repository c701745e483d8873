"""`wn-homonymy show`."""

from wn_homonymy.commands.options import From, Json, VariantOption, Wordnet
from wn_homonymy.reading.api import load
from wn_homonymy.reading.notations import names_a_synset
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.terminal import print_json


def show(
    word: str,
    /,
    *words: str,
    why: bool = False,
    json: Json = False,
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
) -> None:
    """Show a word's lemmas, with their origins and senses.

    Parameters
    ----------
    word
        A word in any form, a phrase in quotes, a lemma's id, or the name of a sense or a synset.
    words
        More of them.
    why
        Add each dictionary's evidence, and the review's reason.
    """
    layer = load(variant, folder, wordnet)
    found, faults = [], []
    for name in (word, *words):
        try:
            members = layer.wordforms(name) if names_a_synset(name) else []
            found += [layer.explain(name, wordform, why=why) for wordform in members or [name]]
        except InputError:
            raise
        except HomonymyError as error:  # the other words are still shown
            faults.append(str(error))
    if found and json:
        objects = [{"release": layer.release.manifest.version} | each.as_dict() for each in found]
        print_json(objects if words or objects[1:] else objects[0])
    elif found:
        from wn_homonymy.reading.display import print_words

        print_words(found, why=why)
    if faults:
        raise HomonymyError("\nerror: ".join(faults))
