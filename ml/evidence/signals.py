"""What the default ranker knows about each sentence, given a question."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ml.backends.encoder import Embedded, SentenceEncoder
from ml.evidence.attention import SentenceAttention
from ml.evidence.index import PassageIndex
from ml.text.references import paragraphs_named, quoting
from ml.text.stems import answer_represented, asks_about_wording, topic_stems
from ml.text.words import content_stems

NAMES = (
    "s2s",
    "words",
    "stem_words",
    "nearby_words",
    "query_match",
    "key_match",
    "key_cosine",
    "follows_match",
    "quoted",
)


@dataclass(frozen=True)
class Signals:
    values: Tensor  # [sentences, NAMES]
    allowed: Tensor  # [sentences], false outside the places that the stem points at
    wanted: set[str]  # the stemmed words of the stem and key
    closest: float  # the highest cosine between the query and a sentence
    pointed_at: bool


def measure(index: PassageIndex, stem: str, key: str, encoder: SentenceEncoder, s2s: SentenceAttention) -> Signals:
    represented = answer_represented(stem, key) or stem
    query, answer = encoder.embed([represented, key or represented])
    topic = topic_stems(stem)
    wanted = topic | content_stems(key)
    query_match = _word_match(index, query)
    quoted = torch.tensor(quoting(index.sentences, stem))
    columns = {
        "s2s": s2s.relatedness(index.vectors, query).clamp_min(1e-12).log() / 10,
        "words": index.overlap(wanted),
        "stem_words": index.overlap(topic),
        "nearby_words": index.overlap(wanted, reach=1),
        "query_match": query_match,
        "key_match": _word_match(index, answer),
        "key_cosine": index.vectors @ answer.vector,
        # An answer often comes just after the sentence that names its subject.
        "follows_match": torch.cat([query_match.mean()[None], query_match[:-1]]),
        "quoted": quoted.float(),
    }
    named = index.within(paragraphs_named(index.passage, stem))
    allowed = torch.zeros_like(quoted).index_fill(0, torch.tensor(named, dtype=torch.long), True)
    # Quoted words that are not in the named paragraph show that its number is off.
    if not named or (quoted.any() and not (quoted & allowed).any()):
        allowed = torch.ones_like(quoted)
    if quoted.any() and asks_about_wording(stem):
        allowed &= quoted
    values = torch.stack([columns[name] for name in NAMES], 1)
    return Signals(values, allowed, wanted, float((index.vectors @ query.vector).max()), not allowed.all())


def _word_match(index: PassageIndex, text: Embedded) -> Tensor:
    """How well each sentence matches the text word by word, in meaning. Words that match everywhere count little."""
    best = torch.stack([(text.words @ sentence.words.T).amax(1) for sentence in index.embedded])
    weights = best.amax(0) - best.mean(0)
    return best @ weights / (weights.sum() + 1e-6)
