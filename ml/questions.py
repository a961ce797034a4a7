"""Writing stems and keys, and testing them by answering."""

import random
import re
from collections.abc import Sequence

from ml import forms
from ml.checker import Asked, rightness
from ml.evidence.index import PassageIndex
from ml.stems import stands_alone, topic_stems
from ml.t5 import prompts
from ml.t5.engine import T5
from ml.words import content_stems, jaccard

ANSWER_EXCERPT_WORDS = 120
SAMPLES = 8
TEMPERATURE = 0.7
KEYS_CHECKED = 3
# The share of a stem's or a key's words that must come from the passage.
GROUNDED = 0.7
SAME_QUESTION = 0.5
Draft = tuple[str, str]


def parts(index: PassageIndex, count: int) -> list[list[int]]:
    """Up to `count` runs of sentences, of about equal length, that cover the passage."""
    lengths = [len(sentence) for sentence in index.sentences]
    runs: dict[int, list[int]] = {}
    before, total = 0, sum(lengths)
    for number, length in enumerate(lengths):
        runs.setdefault((before + length // 2) * count // total, []).append(number)
        before += length
    return list(runs.values())


def drafts(writer: T5, index: PassageIndex, part: list[int], focus: str, round_: int) -> list[Draft]:
    """(stem, key) pairs on these sentences, the most promising first. Each round centres on another sentence."""
    centre = sorted(part, key=lambda number: -len(index.stems[number]))[round_ % len(part)]
    # The sentence before says who "he" or "they" is.
    near = [number for number in (centre, centre - 1, centre + 1) if number in part or 0 <= number < centre]
    excerpt = index.excerpt(near, prompts.QUESTION_EXCERPT_WORDS)
    on_topic = set().union(*(index.stems[number] for number in part))
    worth: dict[Draft, float] = {}
    for text, likelihood in writer.sample([prompts.write_question(excerpt)], SAMPLES, 44, TEMPERATURE)[0]:
        stem, _, key = text.partition(prompts.BEFORE_KEY)
        stem = forms.tidy(re.sub(r"\s*_+\s*", " ______ ", stem))
        key = _usable_key(key, stem, excerpt, index.passage)
        if key and stands_alone(stem) and _share(topic_stems(stem), set(index.frequency)) >= GROUNDED:
            about = topic_stems(stem) | content_stems(key)
            reasoning = bool(re.search(r"^why\b|\bbecause\b", stem, re.IGNORECASE))
            if about & on_topic:
                worth[stem, key] = (
                    likelihood + _share(about, on_topic) + 0.15 * reasoning + bool(about & content_stems(focus))
                )
    return sorted(worth, key=worth.__getitem__, reverse=True)


def best_key(writer: T5, reader: T5, asked: Asked) -> str:
    """The written answer that the reader is surest of. Empty if none rests on the passage."""
    excerpt = asked.excerpt(prompts.QUESTION_EXCERPT_WORDS)
    prefix = prompts.written_question(asked.stem, "")
    (samples,) = writer.sample([prompts.write_question(excerpt)], SAMPLES, 28, TEMPERATURE, prefix)
    usable = (_usable_key(text, asked.stem, excerpt, asked.index.passage) for text, _ in samples)
    keys = list(dict.fromkeys(filter(None, usable)))[:KEYS_CHECKED]
    odds, key = max(zip(rightness(reader, [(asked, key) for key in keys]), keys, strict=True), default=(0, ""))
    return key if odds > 0 else ""


def picks_key(reader: T5, asked: Asked, distractors: Sequence[str]) -> bool:
    """Whether a separate pass over the shuffled options finds the key likelier than all the rest together."""
    options = random.Random(asked.stem).sample([asked.key, *distractors], 1 + len(distractors))
    prompt = prompts.choose(asked.excerpt(ANSWER_EXCERPT_WORDS), asked.stem, options)
    return bool(reader.weigh([prompt], prompts.LETTERS[: len(options)])[0, options.index(asked.key)].exp() > 0.5)


def repeats(stem: str, key: str, earlier: Sequence[Draft]) -> bool:
    """Whether it asks what an earlier question asked, or turns one round."""
    return any(
        jaccard(topic_stems(stem), topic_stems(other_stem)) > SAME_QUESTION
        or jaccard(topic_stems(f"{stem} {key}"), topic_stems(f"{other_stem} {other_key}")) > SAME_QUESTION
        or (bool(other_key) and forms.same_option(key, other_key))
        for other_stem, other_key in earlier
    )


def _usable_key(text: str, stem: str, excerpt: str, passage: str) -> str:
    key = forms.match_key(text, "An answer." if stem.rstrip().endswith("?") else "an ending", stem, passage)
    own, topic = content_stems(key) - content_stems(stem), topic_stems(stem)
    # "Why does it release glucose? Because it releases glucose."
    if len(topic & content_stems(key)) >= max(2, len(topic) / 2):
        return ""
    return key if forms.well_formed(key) and _share(own, content_stems(excerpt)) >= GROUNDED else ""


def _share(own: set[str], present: set[str]) -> float:
    return len(own & present) / max(len(own), 1)
