"""The tests that a drafted question must pass."""

import random
from collections.abc import Sequence

from ml import forms
from ml.asked import Asked
from ml.checker.signals import Readers
from ml.evidence.references import quoted
from ml.kinds import Kind, kind_of
from ml.stems import topic_stems
from ml.t5 import prompts
from ml.t5.engine import T5
from ml.words import content_stems, jaccard

READING_WORDS = 90
SAME_QUESTION = 0.5
# The reader's log odds that a drafted key must reach.
SURE_OF_KEY = 1.3
SAME_ANSWER = 0.5


def key_holds(writer: T5, readers: Readers, asked: Asked) -> bool:
    """Whether the stem, asked afresh, gets this key again, and the reader accepts it."""
    if asked.kind not in (Kind.DETAIL, Kind.INFERENCE, Kind.FIGURE):
        return True  # The other kinds' keys were written to their stems, and tested then.
    if not asked.evidence:
        return False
    prompt = prompts.write_key(asked.excerpt(prompts.KEY_EXCERPT_WORDS), asked.stem)
    ((answer, _),) = writer.write([prompt], [writer.length(asked.key) + 12])
    own, again = (content_stems(text) - content_stems(asked.stem) for text in (asked.key, answer))
    agrees = len(own & again) >= SAME_ANSWER * max(len(own), min(len(again), 3), 1)
    return agrees and readers.read([(asked, asked.key)], READING_WORDS)[0] > SURE_OF_KEY


def picks_key(reader: T5, asked: Asked, distractors: Sequence[str]) -> bool:
    """Whether a separate pass over the shuffled options finds the key likelier than all the rest together."""
    options = random.Random(asked.stem).sample([asked.key, *distractors], 1 + len(distractors))
    supporting = [asked.support(option)[0] for option in (asked.key, *distractors)]
    excerpt, stem = asked.excerpt(READING_WORDS + 30, [*asked.evidence, *supporting]), asked.stem
    if asked.kind is Kind.WORD:
        excerpt, stem = asked.index.sentences[asked.centre], prompts.closest_in_meaning(quoted(stem)[0])
    prompt = prompts.choose(excerpt, stem, options)
    return bool(reader.weigh([prompt], prompts.LETTERS[: len(options)])[0, options.index(asked.key)].exp() > 0.5)


def repeats(stem: str, key: str, earlier: Sequence[tuple[str, str]]) -> bool:
    """Whether it asks what an earlier question asked, or turns one round."""
    return any(_is_same((stem, key), other) for other in earlier)


def _is_same(question: tuple[str, str], other: tuple[str, str]) -> bool:
    (stem, key), (other_stem, other_key) = question, other
    kind, other_kind = kind_of(*question), kind_of(*other)
    if {kind, other_kind} & {Kind.WORD, Kind.PRONOUN}:
        return kind is other_kind and quoted(stem) == quoted(other_stem)
    if Kind.MAIN_IDEA in (kind, other_kind):
        return kind is other_kind
    return (
        jaccard(topic_stems(stem), topic_stems(other_stem)) > SAME_QUESTION
        or jaccard(topic_stems(f"{stem} {key}"), topic_stems(f"{other_stem} {other_key}")) > SAME_QUESTION
        or (bool(other_key) and forms.same_option(key, other_key))
    )
