"""Asking the chat model for a stem and its key, and turning away those that no check need be spent on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ml.evidence.index import WordIndex
from ml.kinds import Kind
from ml.prompting.briefing import Briefed, task
from ml.prompting.skill import skill_of
from ml.questions.chat.plan import Slot
from ml.questions.chat.words import phrase_around
from ml.suggestions import Difficulty, Example
from ml.text.languages import strays_into_english
from ml.text.options import match_key, well_formed, with_apostrophes_of
from ml.text.references import quoted
from ml.text.stems import topic_stems
from ml.text.words import content_stems, jaccard, words

DRAFT_TOKENS = 80
RETRY_HEAT = 0.7
MOST_STEM_WORDS, MOST_KEY_WORDS = 26, 17
# Shares of content words.
SAME_QUESTION, GIVEN_AWAY, LITERAL = 0.6, 0.7, 0.8
_ITEM = re.compile(r"Question ?: *(\S.*?)\s*\n\W*(?:Right|Answer) ?: *(\S.*)")
# Without the sentence that the model was shown, a pupil cannot tell what these point at.
_POINTS_AT_NOTHING = re.compile(
    r"^(?:\w+ ){2}(?:he|she|it|they)\b|\b(?:this|that|the) (?:sentence|statement|line|quote)\b|\b(?:this|these)\W*$",
    re.I,
)


@dataclass(frozen=True)
class Draft:
    asked: str  # the task that it answers
    stem: str
    key: str


def draft(briefed: Briefed, index: WordIndex, slot: Slot, difficulty: Difficulty, turn: int, seed: int) -> Draft | None:
    """`turn` chooses the stem's opening. With a `seed`, the words are sampled."""
    skill, language = skill_of(slot.kind), briefed.language
    anchor = " ".join(" ".join(index.sentences[number] for number in slot.sentences).split())
    lines = [skill.task.format(anchor=anchor, word=slot.word)]
    lines += [task("focus", focus=slot.focus)] if slot.focus else []
    lines += [task(difficulty)] if difficulty is not Difficulty.SAME else []
    if skill.stems:
        place = phrase_around(anchor, slot.word, language) if slot.word else ""
        fixed = skill.stems[language].format(word=slot.word, place=place)
        start = task("item", stem=fixed, key="")
    else:
        fixed, start = "", f"Question: {skill.openings[language][turn % len(skill.openings[language])]}"
    asked = "\n".join(lines)
    reply = briefed.model.reply(
        briefed.chat(asked), DRAFT_TOKENS, start.strip(), heat=RETRY_HEAT * bool(seed), seed=seed
    )
    if not (item := _ITEM.search(reply)):
        return None
    stem = fixed or with_apostrophes_of(index.passage, " ".join(item[1].split()))
    key = match_key(item[2], "An answer.", stem, index.passage)
    return Draft(asked, stem, key) if _is_sound(slot, stem, key, language) else None


def answer_to(briefed: Briefed, stem: str, passage: str) -> str:
    """The key to a teacher's own stem."""
    stem = " ".join(stem.split())
    start = task("item", stem=stem, key="").strip()
    item = _ITEM.search(briefed.model.reply(briefed.chat(task("given_stem", stem=stem)), DRAFT_TOKENS, start))
    return match_key(item[2], "An answer." if stem.endswith("?") else "an ending", stem, passage) if item else ""


def _is_sound(slot: Slot, stem: str, key: str, language: str) -> bool:
    if not (stem.endswith("?") and well_formed(key)) or strays_into_english(f"{stem} {key}", language):
        return False
    if slot.kind is Kind.WORD:
        return not any(word[:5] == slot.word[:5].lower() for word in words(key))
    own = content_stems(key)
    is_answered_by_stem = len(own & content_stems(stem)) >= GIVEN_AWAY * len(own) > 0 and slot.kind is not Kind.PRONOUN
    is_short = len(stem.split()) <= MOST_STEM_WORDS and len(key.split()) <= MOST_KEY_WORDS
    return is_short and not is_answered_by_stem and not _POINTS_AT_NOTHING.search(stem)


def clashes(new: Example, other: Example) -> bool:
    """Whether they ask the same, or one's stem holds the other's key."""
    if {new.skill, other.skill} & {Kind.WORD, Kind.PRONOUN}:
        return new.skill is other.skill and quoted(new.stem) == quoted(other.stem) and new.stem == other.stem
    if Kind.MAIN_IDEA in (new.skill, other.skill):
        return new.skill is other.skill
    return (
        jaccard(topic_stems(new.stem), topic_stems(other.stem)) > SAME_QUESTION
        or jaccard(content_stems(new.key), content_stems(other.key)) > SAME_QUESTION
        or _gives_away(new, other)
        or _gives_away(other, new)
    )


def _gives_away(first: Example, second: Example) -> bool:
    secret = content_stems(second.key) - content_stems(second.stem)
    return len(secret & content_stems(first.stem)) >= GIVEN_AWAY * len(secret) > 0


def skill_tested(kind: Kind, stem: str, key: str, evidence: Sequence[str]) -> Kind:
    """A key that can be copied from the evidence tests recall, whatever was asked for."""
    own = content_stems(key) - content_stems(stem)
    is_copied = len(own & content_stems(" ".join(evidence))) >= LITERAL * len(own)
    return Kind.DETAIL if kind is Kind.INFERENCE and is_copied else kind
