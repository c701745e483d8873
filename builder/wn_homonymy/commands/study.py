"""`wn-homonymy study`: can usage alone reveal a homonym?"""

from pathlib import Path
from typing import Literal

from wn_homonymy.commands.options import From
from wn_homonymy.study import PRESETS, Inputs, Settings, run_study
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.terminal import print_lines


def study(
    *words: str,
    out: Path | None = None,
    preset: Literal["saha"] | None = None,
    gold: Path | None = None,
    controls: Path | None = None,
    corpus: Path | None = None,
    keys: Path | None = None,
    folder: From = None,
    wordnet: str | None = None,
    model: str = Settings.model,
    window: int = Settings.window,
    cap: int = Settings.cap,
    tuning: int | None = None,
    seed: int = Settings.seed,
) -> None:
    """Cluster and classify words' contextual embeddings, to see whether usage reveals homonyms.

    Parameters
    ----------
    words
        Homonyms to study. By default, all that the corpus attests in two or more groups.
    out
        A folder for the plots, the scores and the HTML report. Without it, only the table is printed.
    preset
        Add the 37 words of Saha (2020).
    gold
        A gold file with the true groups. By default they are the layer's lemmas.
    controls
        A gold file whose unsplit words are the controls. By default, the source of the groups.
    corpus
        An XML file in Raganato's format, or SemCor's folder or .zip. By default, NLTK's SemCor.
    keys
        The XML file's sense keys. By default, the .gold.key.txt beside it.
    wordnet
        The specifier or path of the wordnet that the corpus is tagged with. By default, WordNet 3.0.
    model
        An encoder's name on the Hugging Face hub, or its folder.
    window
        Tokens on each side of the target.
    cap
        Embed at most this many occurrences of a sense key; 0 for all.
    tuning
        How many more homonyms, and as many controls, to tune on. By default 40, or fewer in a small study.
    seed
        Seeds the choice of controls and tuning words, t-SNE and the intervals.
    """
    if out and out.is_file():
        raise InputError(out, "is a file; name a folder to write into")
    done = run_study(
        (*words, *(PRESETS[preset] if preset else ())),
        Inputs(corpus, keys, gold, controls, folder, wordnet),
        Settings(model, window, cap, tuning, seed),
    )
    print_lines([*done.summary(), "", *done.table().splitlines()])
    if out:
        print_lines(["", f"Wrote {done.write(out)}"])
