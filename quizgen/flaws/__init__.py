"""Notes on questions that a student could answer, or miss, for the wrong reason."""

from collections.abc import Mapping
from functools import lru_cache

from quizgen.flaws import cues, giveaways, grammar, numbers, options, stems
from quizgen.flaws.flaw import Flaw, Rule
from quizgen.values import QuestionValue, SectionValue

__all__ = ["Flaw", "Rule", "find_flaws"]

_ORDER = {rule: place for place, rule in enumerate(Rule)}


def find_flaws(section: SectionValue, maybe_correct: Mapping[int, Mapping[str, str]] | None = None) -> list[list[Flaw]]:
    """One list for each question. `maybe_correct` is question index -> option text -> supporting sentence."""
    written = [_as_written(question) for question in section.questions]
    found = []
    for index, (question, given_away) in enumerate(zip(written, giveaways.given_away(written), strict=True)):
        supported = {text.strip(): sentence for text, sentence in (maybe_correct or {}).get(index, {}).items()}
        flaws = [*options.maybe_correct(question, supported), *given_away, *_own_flaws(question, section.passage)]
        found.append(sorted({flaw.id: flaw for flaw in flaws}.values(), key=lambda flaw: _ORDER[flaw.rule]))
    return found


def _as_written(question: QuestionValue) -> QuestionValue:
    """Only what the rules read, so that a change of points or evidence still finds the cache."""
    distractors = tuple(text.strip() for text in question.distractors if text.strip())
    return QuestionValue(question.stem.strip(), question.key.strip(), distractors)


@lru_cache(maxsize=4096)
def _own_flaws(question: QuestionValue, passage: str) -> tuple[Flaw, ...]:
    flaws = [
        *options.repeated_options(question),
        *options.all_or_none(question),
        *stems.negative_stem(question),
        *stems.paragraph_reference(question, passage),
    ]
    if question.key and question.distractors:
        flaws += [
            *grammar.grammar_cue(question),
            *cues.long_key(question),
            *cues.key_echoes_stem(question),
            *cues.key_copies_passage(question, passage),
            *cues.absolute_words(question),
            *numbers.number_order(question),
        ]
    return tuple(flaws)
