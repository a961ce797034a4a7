"""Ways in which the key stands out to a student who has not understood the passage."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ml.words import STOP_WORDS, content_stems, stem, words
from quizgen.flaws.flaw import Flaw, Rule, flaw, quote
from quizgen.values import QuestionValue

LONG_KEY_RATIO = 1.5
LONG_KEY_EXTRA_WORDS = 3
COPIED_WORDS = 4
COPIED_SHARE = 0.7

# Words that belong to asking, or are too common to catch the eye.
_UNREMARKABLE = content_stems(
    """according answer article author best following learn know mean mention paragraph passage probably question
    statement story text title true writer people person thing time way make made get got go take good new like want
    use not no don't didn't doesn't can't isn't wasn't many"""
)
_STRONG_ABSOLUTES = frozenset("always never completely entirely totally absolutely impossible".split())  # noqa: SIM905
_WEAK_ABSOLUTES = re.compile(
    r"\b(?:(?<!not )(?<!at )(?<!after )all|(?<!not )(?<!the )only|none|nobody|no one|nothing|everyone|everybody"
    r"|everything|everywhere|nowhere|every(?! (?:day|week|month|year|morning|evening|night)))\b(?! \d)"
)


def long_key(question: QuestionValue) -> Iterator[Flaw]:
    longest = max(question.distractors, key=len)
    length, others = len(words(question.key)), max(len(words(text)) for text in question.distractors)
    if len(question.key) >= LONG_KEY_RATIO * len(longest) and length >= others + LONG_KEY_EXTRA_WORDS:
        yield flaw(
            Rule.LONG_KEY,
            f"The key has {length} words and no distractor has more than {others}. "
            "Students who are guessing pick the longest option.",
        )


def key_echoes_stem(question: QuestionValue) -> Iterator[Flaw]:
    asked = telling_stems(question.stem)
    offered = [telling_stems(text) & asked for text in question.distractors]
    # A word that every option has is no clue. Any other echo in a distractor hides the key's.
    shared = set.intersection(*offered)
    echoed = (telling_stems(question.key) & asked) - shared
    if echoed and not any(stems - shared for stems in offered):
        repeated = dict.fromkeys(word for word in words(question.key) if stem(word.removesuffix("'s")) in echoed)
        yield flaw(
            Rule.KEY_ECHOES_STEM,
            f"Only the key repeats {quote(', '.join(repeated))} from the question, so it can be picked by matching words.",
        )


def key_copies_passage(question: QuestionValue, passage: str) -> Iterator[Flaw]:
    copied = _longest_copy(question.key, passage)
    if len(copied) < max(COPIED_WORDS, COPIED_SHARE * len(words(question.key))) or _weight(copied) < 3:
        return
    if not any(_is_lifted(text, passage) for text in question.distractors):
        yield flaw(
            Rule.KEY_COPIES_PASSAGE,
            f"Only the key copies the passage ({quote(' '.join(copied))}), so it can be found without understanding. "
            "Reword it, or use the passage's words in a distractor too.",
        )


def absolute_words(question: QuestionValue) -> Iterator[Flaw]:
    if _absolutes(question.key):
        return
    asked = _absolutes(question.stem)
    found = [[word for word in _absolutes(text) if word not in asked] for text in question.distractors]
    used = dict.fromkeys(word for option in found for word in option)
    # One "all" or "only" is ordinary English. It takes two to make a pattern.
    if _STRONG_ABSOLUTES & used.keys() or sum(map(bool, found)) >= 2:
        yield flaw(
            Rule.ABSOLUTE_WORDS,
            f"Only distractors use absolute words ({', '.join(map(quote, used))}). Students learn to rule those out.",
        )


def telling_stems(text: str) -> set[str]:
    return content_stems(text) - _UNREMARKABLE


def _absolutes(text: str) -> list[str]:
    plain = re.sub(r"\b(?:not|\w+n't) (?:always|completely|entirely|totally|all)\b", "", " ".join(words(text)))
    plain = re.sub(r"\b(?:all|none) of (?:the )?(?:above|following|these)\b", "", plain)
    return [word for word in plain.split() if word in _STRONG_ABSOLUTES] + _WEAK_ABSOLUTES.findall(plain)


def _is_lifted(option: str, passage: str) -> bool:
    copied = _longest_copy(option, passage)
    return _weight(copied) >= 2 or (_weight(copied) == 1 and len(copied) == len(words(option)))


def _weight(run: list[str]) -> int:
    return sum(word not in STOP_WORDS for word in run)


def _longest_copy(option: str, passage: str) -> list[str]:
    """The run of the option's words, found in the passage, that says most."""
    tokens, running = words(option), _running_words(passage)
    best: list[str] = []
    start = 0
    for end in range(1, len(tokens) + 1):
        while start < end and f" {' '.join(tokens[start:end])} " not in running:
            start += 1
        best = max(best, tokens[start:end], key=lambda run: (_weight(run), len(run)))
    return best


@lru_cache(maxsize=64)
def _running_words(passage: str) -> str:
    return f" {' '.join(words(passage))} "
