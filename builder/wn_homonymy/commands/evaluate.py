"""`wn-homonymy evaluate`: scores against gold data, agreement between annotators, and the paper's Table 2."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter
from cyclopts.types import PositiveInt

from wn_homonymy.commands.options import From, Json, Repeated, Wordnet
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.evaluate import inputs, text
from wn_homonymy.evaluate.agreement import agreement as measure_agreement
from wn_homonymy.evaluate.comparison import compare_methods
from wn_homonymy.evaluate.gold import GOLD_WORDNET
from wn_homonymy.evaluate.methods import MODELS
from wn_homonymy.evaluate.mistakes import mistakes
from wn_homonymy.evaluate.reliability import judged_confidences, plot_reliability, reliability
from wn_homonymy.evaluate.report import chainnet_false_splits, gold_reports
from wn_homonymy.evaluate.significance import ROUNDS
from wn_homonymy.release import Release
from wn_homonymy.support.terminal import print_json

evaluate = App(name="evaluate", help="Score a layer or a method against gold data.")
_GoldWordnet = Annotated[Wordnet, Parameter(help="The one that the gold labels. By default, WordNet 3.0.")]


@evaluate.default
def scores(
    *gold: Path,
    folder: From = None,
    variant: Repeated[Variant] = (),
    predictions: Repeated[Path] = (),
    wordnet: _GoldWordnet = None,
    errors: bool = False,
    plot: Path | None = None,
    json: Json = False,
) -> None:
    """Score a layer, or tables of predictions, against gold data.

    Parameters
    ----------
    gold
        Gold files or folders. By default, gold/ under WN_HOMONYMY_DATA.
    variant
        A variant to score; may be repeated. By default all, or with --errors the release's own.
    predictions
        A table of sense key and group to score instead; may be repeated.
    errors
        List the wrongly grouped words, with their glosses.
    plot
        Tabulate how reliable `confidence` is, and draw that in this SVG file.
    """
    paths = gold or [inputs.gold_folder()]
    base = inputs.gold_base(folder, wordnet, glosses=errors)
    golds = inputs.read_golds(paths, base)
    systems, rows = {}, {}
    if folder or variant or plot or not predictions:
        release = Release(folder)
        rows = inputs.gold_placements(release.layer, base, golds)
        for name in variant or ([release.manifest.variant] if errors else VARIANTS):
            systems[str(name)] = {key: id for key, row in rows.items() if (id := row.lemma_ids.get(name))}
    systems |= {str(path): inputs.read_predictions(path, base, golds) for path in predictions}

    reports, splits = gold_reports(golds, systems), chainnet_false_splits(golds, systems)
    curves = {g.name: reliability(judged_confidences(g, rows)) for g in golds if plot and g.is_etymological}
    wrong = {g.name: {s: list(mistakes(g, systems[s], base)) for s in systems} for g in golds if errors}
    if plot:
        plot_reliability(curves, plot)
    if json:
        print_json({"scores": reports, "false_splits": splits, "reliability": curves, "errors": wrong})
    else:
        print(*text.evaluation_sections(reports, splits, curves, wrong), sep="\n\n")


@evaluate.command
def agreement(
    first: Path,
    second: Path,
    /,
    *,
    lemma_pairs: PositiveInt | None = None,
    sense_pairs: PositiveInt | None = None,
    json: Json = False,
) -> None:
    """Raw agreement and kappa between two annotation files in Maudslay and Teufel's format.

    Parameters
    ----------
    lemma_pairs
        How many pairs of a sense and a lemma option there were, if you know. The paper had 909.
    sense_pairs
        The same for sense options. The paper had 3396.
    """
    levels = [
        measure_agreement(first, second, "lemma", lemma_pairs),
        measure_agreement(first, second, "sense", sense_pairs),
    ]
    if json:
        print_json(levels)
        return
    print(text.agreement_text(levels))
    if not (lemma_pairs and sense_pairs):
        print("\nPairs that are not given count only the options in the files, so kappa is a lower bound.")


@evaluate.command
def methods(
    gold: Path | None = None,
    /,
    *,
    dictionary: str = "open-dictionary",
    mwsa: Path | None = None,
    model: Repeated[str] = tuple(MODELS),
    wordnet: _GoldWordnet = None,
    rounds: PositiveInt = ROUNDS,
    json: Json = False,
) -> None:
    """Compare baselines and sentence encoders, as Table 2 of Maudslay and Teufel (2022) does.

    Parameters
    ----------
    gold
        Gold for the lemma level. By default, Maudslay and Teufel's and MWSA's under WN_HOMONYMY_DATA.
    dictionary
        KIND or KIND=PATH; by default, open-dictionary. With `oed`, both levels are the paper's own.
    mwsa
        Gold for the sense level, without the OED.
    model
        GloVe, MiniLM, MPNet, Sentence-T5, RoBERTa (by default, all), or any name or folder; may be repeated.
    rounds
        Rounds of the permutation test. By default, 10,000.
    """
    tasks = inputs.comparison_tasks(gold, mwsa, wordnet or GOLD_WORDNET, dictionary)
    rows = compare_methods(tasks, model, rounds)
    if json:
        print_json({"notes": list(text.task_notes(tasks)), "rounds": rounds, "rows": rows})
    else:
        print(text.comparison_text(tasks, rows, rounds))
