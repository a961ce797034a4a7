"""Asking the chat model for wrong options, each by way of a named trap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ml.checker.examiner import Examiner
from ml.evidence.grounded import GroundedQuestion
from ml.kinds import Kind
from ml.prompting.briefing import task
from ml.prompting.skill import skill_of
from ml.suggestions import Source, Temptation
from ml.text.words import content_stems

TOPIC, GUESS = "topic", "guess"
_TEMPTATIONS = {
    "twist": Temptation.MISREADS_EVIDENCE,
    "opposite": Temptation.MISREADS_EVIDENCE,
    "other sense": Temptation.OTHER_MEANING,
    "too broad": Temptation.TOO_BROAD,
    GUESS: Temptation.UNSUPPORTED,
}
_OF_A_TOPIC = {Kind.MAIN_IDEA: Temptation.TOO_NARROW, Kind.NEGATIVE: Temptation.TRUE_IN_TEXT}
# The first try takes the likeliest words. Later ones must differ from it.
RETRY_HEAT = 0.8
TOKENS_PER_WORD, SPARE_TOKENS = 2, 14
_LINE = re.compile(r"^([^:\n]{1,40}?) ?: *(\S.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Misreading:
    text: str
    source: Source
    temptation: Temptation
    sentence: int | None


def misreadings(examiner: Examiner, asked: str, topics: Iterator[tuple[str, int]], round_: int) -> list[Misreading]:
    """`asked` is the task that the question was written for: the model has just read that, and need not again."""
    question, skill = examiner.question, skill_of(examiner.question.kind)
    traps = [next(topics, (GUESS, None)) if trap == TOPIC else (trap, None) for trap in skill.traps]
    names = ", ".join(name for name, _ in traps)
    chat = examiner.briefed.chat(asked).then(
        task("item", stem=examiner.stem, key=question.key),
        skill.wrong.format(traps=names) or task("wrong", traps=names),
    )
    longest = len(traps) * (TOKENS_PER_WORD * len(question.key.split()) + SPARE_TOKENS)
    reply = examiner.briefed.model.reply(chat, longest, f"{traps[0][0]}:", heat=RETRY_HEAT * bool(round_), seed=round_)
    sentences = {name.lower(): number for name, number in traps}
    return [
        _misreading(question, text, name.lower(), sentences.get(name.lower())) for name, text in _LINE.findall(reply)
    ]


def _misreading(question: GroundedQuestion, text: str, trap: str, sentence: int | None) -> Misreading:
    # The model may have ignored its topic, and then the option does not rest on that sentence.
    if sentence is not None and content_stems(text) & question.index.stems[sentence] - content_stems(question.stem):
        return Misreading(text, Source.CHAT, _OF_A_TOPIC.get(question.kind, Temptation.OTHER_SENTENCE), sentence)
    temptation = _TEMPTATIONS.get(trap, Temptation.UNSUPPORTED)
    return Misreading(text, Source.CHAT, temptation, None if question.kind is Kind.MAIN_IDEA else question.centre)
