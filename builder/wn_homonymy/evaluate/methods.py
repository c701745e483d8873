"""The methods of the paper's Table 2. Each scores every gloss of a choice against every definition."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from string import punctuation
from typing import TypeAlias

import numpy as np

from wn_homonymy.align.proximity import PROXIMITIES, Matrix
from wn_homonymy.align.texts import Vectors
from wn_homonymy.encoders import DEFAULT_MODEL, load_encoder
from wn_homonymy.evaluate.tasks import Choice, Task
from wn_homonymy.paths import data_folder
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.partitions import matched, partition

Method: TypeAlias = Callable[[Choice], Matrix]

# Smallest first. The paper's Sentence-T5 is `sentence-t5-xxl`, which has forty times the parameters.
MODELS = {
    "GloVe": "sentence-transformers/average_word_embeddings_glove.6B.300d",
    "MiniLM": DEFAULT_MODEL,
    "MPNet": "sentence-transformers/all-mpnet-base-v2",
    "Sentence-T5": "sentence-transformers/sentence-t5-base",
    "RoBERTa": "sentence-transformers/all-roberta-large-v1",
}


def predict(task: Task, method: Method) -> tuple[str, ...]:
    """Equation 1: for each gloss, the label of its closest definition. A tie goes to the earlier one."""
    predictions: list[str] = []
    for choice in task.choices:
        if choice.is_open:
            labels = [choice.labels[place] for place in np.argmax(method(choice), axis=1)]
        else:
            labels = [choice.labels[0] if choice.labels else "no entry"] * len(choice.glosses)
        predictions += _in_gold_terms(choice.answers, labels) if task.needs_matching else labels
    return tuple(predictions)


def _in_gold_terms(answers: Sequence[str], labels: Sequence[str]) -> list[str]:
    right = matched(partition(answers), partition(labels))
    names = {label: answer for label, answer, hit in zip(labels, answers, right, strict=True) if hit}
    # An unmatched group stays a lemma of its own, apart from those of other items.
    return [names.get(label, f"{answers[0]} {label}") for label in labels]


def random_lemma(seed: int = 0) -> Method:
    """Each lemma is as likely as any other, however many definitions it has."""
    random = np.random.default_rng(seed)

    def method(choice: Choice) -> Matrix:
        lemmas = list(partition(choice.labels))
        return random.random((len(choice.glosses), max(lemmas) + 1))[:, lemmas]

    return method


def most_definitions(choice: Choice) -> Matrix:
    sizes = Counter(choice.labels)
    return np.array([[sizes[label] for label in choice.labels]] * len(choice.glosses), float)


def lesk() -> Method:
    """Equation 3: the share of the shorter text's lemmas that the other has too."""
    bag_of_words = _bag_of_words()

    def overlap(gloss: str, definition: str) -> float:
        left, right = bag_of_words(gloss), bag_of_words(definition)
        return len(left & right) / max(1, min(len(left), len(right)))

    return lambda choice: np.array([[overlap(g, d) for d in choice.definitions] for g in choice.glosses])


def _bag_of_words() -> Callable[[str], set[str]]:
    import nltk

    if (folder := data_folder()) and str(folder / "nltk_data") not in nltk.data.path:
        nltk.data.path.append(str(folder / "nltk_data"))
    lemmatize = nltk.WordNetLemmatizer().lemmatize
    try:
        ignored = {*nltk.corpus.stopwords.words("english"), *punctuation}
        lemmatize("words")
    except LookupError as error:
        raise HomonymyError("NLTK lacks its data: python -m nltk.downloader stopwords wordnet") from error

    @cache
    def bag_of_words(text: str) -> set[str]:
        tokens = map(str.lower, nltk.word_tokenize(text, preserve_line=True))
        return {lemmatize(token) for token in tokens if token not in ignored}

    return bag_of_words


def embedding_methods(model: str, tasks: Sequence[Task]) -> dict[str, Method]:
    """Equation 2 under each proximity, for a name in `MODELS` or any other model's name or folder."""
    known = {name.lower(): source for name, source in MODELS.items()}
    choices = (choice for task in tasks for choice in task.choices if choice.is_open)
    texts = (text for choice in choices for text in (*choice.glosses, *choice.definitions))
    vectors = Vectors(load_encoder(known.get(model.lower(), model)), texts)

    def under(proximity: Callable[[Matrix, Matrix], Matrix]) -> Method:
        return lambda choice: proximity(vectors[choice.glosses], vectors[choice.definitions])

    return {name: under(proximity) for name, proximity in PROXIMITIES.items()}
