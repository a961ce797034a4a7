"""Notes on questions that a student could answer, or miss, for the wrong reason."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial

from ml.text.languages import ENGLISH
from quizgen import limits
from quizgen.flaws import cues, giveaways, grammar, numbers, options, stems
from quizgen.flaws.flaw import Flaw, Rule
from quizgen.flaws.reading import Reading
from quizgen.values import QuestionValue, SectionValue

__all__ = ["Flaw", "Rule", "find_flaws"]

_ENGLISH_STEM = re.compile(r"\b(?:what|which|why|how|who|where|when|the)\b", re.IGNORECASE)
_ORDER = {rule: place for place, rule in enumerate(Rule)}


def find_flaws(
    section: SectionValue,
    maybe_correct: Mapping[int, Mapping[str, str]] | None = None,
    key_notes: Mapping[int, Iterable[Flaw]] | None = None,
    language: str = ENGLISH,
) -> list[list[Flaw]]:
    """One list for each question. `maybe_correct` is question index -> option text -> supporting sentence."""
    written = [_as_written(question) for question in section.questions]
    own_flaws = _checker(section.passage, language)
    found = []
    for index, (question, given_away) in enumerate(zip(written, giveaways.given_away(written), strict=True)):
        supported = {text.strip(): sentence for text, sentence in (maybe_correct or {}).get(index, {}).items()}
        flaws = [*(key_notes or {}).get(index, ()), *options.maybe_correct(question, supported), *own_flaws(question)]
        flaws += given_away if _is_english(question, language) else []
        found.append(sorted({flaw.id: flaw for flaw in flaws}.values(), key=lambda flaw: _ORDER[flaw.rule]))
    return found


def _as_written(question: QuestionValue) -> QuestionValue:
    """Only what the rules read, so that a change of points or evidence still finds the cache."""
    distractors = tuple(text.strip() for text in question.distractors if text.strip())
    return QuestionValue(question.stem.strip(), question.key.strip(), distractors)


@lru_cache(maxsize=32)
def _checker(passage: str, language: str) -> Callable[[QuestionValue], tuple[Flaw, ...]]:
    """Each passage has its own cache of questions, so that its text is held once and dropped with them."""
    return lru_cache(maxsize=limits.QUESTIONS_PER_QUIZ + 100)(
        partial(_own_flaws, passage=Reading(passage), language=language)
    )


def _is_english(question: QuestionValue, passage_language: str) -> bool:
    """A language teacher may ask in English about a passage that is not."""
    return passage_language == ENGLISH or bool(_ENGLISH_STEM.search(question.stem))


def _own_flaws(question: QuestionValue, passage: Reading, language: str) -> tuple[Flaw, ...]:
    is_english, has_options = _is_english(question, language), question.key and question.distractors
    flaws = [
        *options.repeated_options(question, is_english),
        *options.all_or_none(question),
        *stems.paragraph_reference(question, passage),
    ]
    if has_options:
        flaws += cues.long_key(question)
    # The rest know English grammar, its small words and its way of writing numbers.
    if is_english:
        flaws += stems.negative_stem(question)
    if is_english and has_options:
        flaws += [
            *grammar.grammar_cue(question),
            *cues.key_echoes_stem(question, passage),
            *cues.key_copies_passage(question, passage),
            *cues.absolute_words(question, passage),
            *numbers.number_order(question),
        ]
    return tuple(flaws)
