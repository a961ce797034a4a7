"""Training CHN, or one of its comparisons, on a data set's reference distractors."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch
from tqdm import tqdm

from ml.backends.device import choose_device
from ml.chn.config import Config
from ml.chn.model import CHN
from ml.chn.spelling import usual_forms
from ml.chn.vocabulary import Example, Vocabulary, tokenise
from ml.evaluation import data
from ml.text import split_sentences
from ml.training import chn_embeddings as embeddings
from ml.training.loop import Trainer
from ml.training.schedule import Schedule

Tokenised = list[tuple[list[list[str]], list[data.Item]]]
# The vocabulary is what the decoder can write without copying, so a distractor's words count for more.
DISTRACTOR_WORD_WEIGHT = 5


class Corpus:
    """Training and dev data, read once for any number of runs."""

    def __init__(self, train: Path, dev: Path, vocabulary_size: int) -> None:
        articles = data.read_articles(train)
        tokenised = _tokenise(articles)
        self.vocabulary = Vocabulary.most_frequent(_count_words(tokenised), vocabulary_size)
        self.capitalised = capitalised_forms(articles, self.vocabulary.words)
        self.train = self._examples(tokenised)
        self.dev = self._examples(_tokenise(data.read_articles(dev)))
        self.description = {"train": data.describe(train), "dev": data.describe(dev)}

    def _examples(self, tokenised: Tokenised) -> list[Example]:
        return [
            self.vocabulary.example(sentences, [(item.stem, item.key, item.references) for item in items])
            for sentences, items in tokenised
        ]


def train(corpus: Corpus, config: Config, schedule: Schedule, out: Path, glove: Path | None = None) -> None:
    words = corpus.vocabulary.words
    config = replace(config, vocabulary_size=len(words))
    torch.manual_seed(schedule.seed)
    model = CHN(config)
    vectors = {}
    if glove:
        vectors = embeddings.from_glove(glove, words, config.embedding_size)
    elif config.tied_output:
        vectors = embeddings.from_sentence_encoder(words, config.embedding_size)
    for number, vector in vectors.items():
        model.embedding.weight.data[number] = vector
    model.to(choose_device())
    shuffled = random.Random(schedule.seed).sample(corpus.train, len(corpus.train))
    Trainer(
        name="chn",
        model=model,
        schedule=schedule,
        batches=batch(shuffled, schedule.batch_size),
        loss=model.loss,
        dev_loss=lambda: torch.cat([model(examples)[0] for examples in batch(corpus.dev, 100)]).mean().item(),
        record={
            "config": asdict(config),
            "vocabulary": words,
            "capitalised": corpus.capitalised,
            "data": corpus.description,
        },
        out=out,
    ).run()


def batch(examples: Sequence[Example], size: int) -> list[list[Example]]:
    """Whole passages, until a batch has `size` distractors, so that an epoch encodes each passage once."""
    batches: list[list[Example]] = []
    held = size
    for example in examples:
        if held >= size:
            batches.append([])
            held = 0
        batches[-1].append(example)
        held += sum(len(question.distractors) for question in example.questions)
    return batches


def capitalised_forms(articles: list[data.Article], words: list[str]) -> list[str]:
    """The vocabulary's words that are usually written with a capital, such as "I" and "Monday"."""
    forms = usual_forms(article.passage for article in articles)
    return [forms[word] for word in words if forms.get(word, word) != word]


def _tokenise(articles: list[data.Article]) -> Tokenised:
    return [
        ([tokenise(article.passage[start:end]) for start, end in split_sentences(article.passage)], items)
        for article in tqdm(articles, desc="Reading passages", mininterval=5)
        if (items := [item for item in article.questions if item.references])
    ]


def _count_words(tokenised: Tokenised) -> Counter[str]:
    counts: Counter[str] = Counter()
    for sentences, items in tokenised:
        # Once for each passage: a name that fills one story should stay rare, and be copied.
        counts.update(dict.fromkeys((word for words in sentences for word in words), 1))
        written = [text for item in items for text in (item.stem, *item.references)]
        counts.update(dict.fromkeys(tokenise(" ".join(written)), DISTRACTOR_WORD_WEIGHT))
    return counts
