"""Which suggestions a question still has on offer."""

from collections.abc import Iterable

from ml.text.words import words
from quizgen.models import Option, OptionCheck, Question, Suggestion


def wording(text: str) -> tuple[str, ...]:
    """The same for texts that differ only in case or punctuation."""
    return tuple(words(text)) or (text,)


def spare(question: Question, options: Iterable[Option], suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Best first. Those for an earlier stem or key are offered only until newer ones come."""
    options, suggestions, basis = list(options), list(suggestions), question.basis
    in_use = {option.suggestion_id for option in options}
    seen = {wording(question.key), *(wording(option.text) for option in options)}
    offered = []
    for suggestion in [each for each in suggestions if each.basis == basis] or suggestions:
        if not suggestion.rejected and suggestion.pk not in in_use and wording(suggestion.text) not in seen:
            seen.add(wording(suggestion.text))
            offered.append(suggestion)
    return offered


def doubts(question: Question, checks: Iterable[OptionCheck]) -> dict[str, OptionCheck]:
    """The texts that may also be right, for the present stem and key."""
    basis = question.basis
    return {check.text: check for check in checks if check.maybe_correct and check.basis == basis}
