"""Training S2S and S2W. They need passages, stems and keys, and no marked evidence."""

import hashlib
import random
from pathlib import Path

import torch
from torch import Tensor
from tqdm import tqdm

from ml.backends import pretrained
from ml.backends.device import choose_device
from ml.backends.encoder import Embedded, SentenceEncoder
from ml.evaluation import data
from ml.evidence.attention import SentenceAttention
from ml.text import split_sentences
from ml.text.stems import answer_represented
from ml.training.loop import Trainer
from ml.training.schedule import Schedule

SCHEDULE = Schedule(epochs=4, batch_size=8, learning_rate=1e-3)
DEV_SHARE = 10
PASSAGES_PER_SHARD = 100
EmbeddedArticle = tuple[Tensor, list[Embedded]]


def train(method: str, train_file: Path, dev_file: Path, passages: int, schedule: Schedule, out: Path) -> None:
    device = choose_device()
    encoder = SentenceEncoder(device)
    examples = _embed(_sample(train_file, passages, schedule.seed), encoder, out / "embedded")
    dev = _embed(_sample(dev_file, max(1, passages // DEV_SHARE), schedule.seed), encoder, out / "embedded")
    torch.manual_seed(schedule.seed)
    model = SentenceAttention(method).to(device)

    def loss(articles: list[EmbeddedArticle]) -> Tensor:
        distances = [
            model(sentences.to(device, torch.float32), torch.cat([model.steps(q) for q in queries]).to(device).float())
            for sentences, queries in articles
        ]
        return torch.cat(distances).mean()

    size = schedule.batch_size
    Trainer(
        name=method,
        model=model,
        schedule=schedule,
        batches=[examples[start : start + size] for start in range(0, len(examples), size)],
        loss=loss,
        dev_loss=lambda: loss(dev).item(),
        record={
            "config": model.config,
            "encoder": pretrained.SENTENCE_ENCODER,
            "data": {"train": data.describe(train_file), "dev": data.describe(dev_file), "passages": len(examples)},
        },
        out=out,
    ).run()


def _sample(path: Path, count: int, seed: int) -> list[data.Article]:
    articles = [article for article in data.read_articles(path) if article.questions and article.passage.strip()]
    return random.Random(seed).sample(articles, len(articles))[:count]


def _embed(articles: list[data.Article], encoder: SentenceEncoder, cache: Path) -> list[EmbeddedArticle]:
    """Embedding takes longer than training, so it is kept for a resumed run and for the other method."""
    cache.mkdir(parents=True, exist_ok=True)
    embedded = []
    for start in tqdm(range(0, len(articles), PASSAGES_PER_SHARD), desc="Embedding", unit="hundred passages"):
        shard = articles[start : start + PASSAGES_PER_SHARD]
        path = cache / f"{hashlib.sha256(repr(shard).encode()).hexdigest()[:20]}.pt"
        if not path.exists():
            torch.save([_embed_article(article, encoder) for article in shard], path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
        for sentences, queries in torch.load(path, weights_only=True):
            embedded.append((sentences, [Embedded(*query) for query in queries]))
    return embedded


def _embed_article(article: data.Article, encoder: SentenceEncoder) -> tuple[Tensor, list[tuple[Tensor, Tensor]]]:
    sentences = [article.passage[start:end] for start, end in split_sentences(article.passage)]
    embedded = encoder.embed(sentences + [answer_represented(item.stem, item.key) for item in article.questions])
    return (
        torch.stack([sentence.vector for sentence in embedded[: len(sentences)]]).half(),
        [(query.vector.half(), query.words.half()) for query in embedded[len(sentences) :]],
    )
