"""Asking the chat model for a stem and its key, and turning away those that no check need be spent on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from ml.backends.chat.model import Chat
from ml.evidence.index import WordIndex
from ml.kinds import Kind
from ml.prompting.briefing import Briefed, task
from ml.prompting.skill import skill_of
from ml.questions.chat.plan import Slot
from ml.questions.chat.words import phrase_around
from ml.suggestions import Difficulty, Example
from ml.text.languages import ENGLISH, strays_into_english
from ml.text.options import match_key, well_formed, with_apostrophes_of
from ml.text.references import quoted
from ml.text.stems import topic_stems
from ml.text.words import content_stems, jaccard, words

DRAFT_TOKENS, CLUE_TOKENS = 80, 36
# A key this short takes no full stop.
FEW_WORDS = 3
RETRY_HEAT = 0.7
MOST_STEM_WORDS, MOST_KEY_WORDS = 26, 17
RUNS_THROUGH = 5  # sentences
# Shares of content words.
SAME_QUESTION, GIVEN_AWAY, LITERAL = 0.6, 0.7, 0.8
_ITEM = re.compile(r"Question ?: *(\S.*?)\s*\n\W*Answer ?: *(\S.*)")
_BEFORE_CLUE = ("\nClue",)
_CLUE = re.compile(r"^Clue ?: *(\S.*)", re.MULTILINE)
# Without the sentence that the model was shown, a pupil cannot tell what these point at.
_POINTS_AT_NOTHING = re.compile(
    r"^(?:\w+ ){2}(?:he|she|it|they)\b|\b(?:this|that|the) (?:sentence|statement|line|quote)\b|\b(?:this|these)\W*$"
    r"|\bbut not (?:say|said)\b",
    re.I,
)
# The model takes over a narrator's voice, which a pupil would read as the teacher's.
_FIRST_PERSON = re.compile(r"\b(?:[a-z]+ I|me|my)\b")
# Few passages have four people who could be the answer; anything may have happened; and a feeling needs its moment.
_TOO_SLIGHT = re.compile(r"Who |What happen\w+ to [^,]*\?|How d\w+ (?:[\w.]+ ){1,3}feel\?", re.I)


@dataclass(frozen=True)
class Draft:
    stem: str
    key: str
    chat: Chat  # which it replies to


def draft(briefed: Briefed, index: WordIndex, slot: Slot, difficulty: Difficulty, turn: int, seed: int) -> Draft | None:
    """`turn` chooses the stem's opening. With a `seed`, the words are sampled."""
    skill, language = skill_of(slot.kind), briefed.language
    anchor = " ".join(" ".join(index.sentences[number] for number in slot.sentences).split())
    lines = [skill.task.format(anchor=anchor, word=slot.word)]
    lines += [task("focus", focus=slot.focus)] if slot.focus else []
    lines += [task(difficulty)] if difficulty is not Difficulty.SAME else []
    lines += [skill.hint or task("brief")]
    if skill.stems:
        place = phrase_around(anchor, slot.word, language) if slot.word else ""
        fixed = skill.stems[language].format(word=slot.word, place=place)
        start = task("item", stem=fixed, key="")
    else:
        openings = skill.openings[language]
        fixed, start = "", f"Question: {openings[turn % len(openings)]}"
    chat = briefed.writing("\n".join(lines))
    reply = briefed.model.reply(chat, DRAFT_TOKENS, start.strip(), RETRY_HEAT * bool(seed), seed, stop=_BEFORE_CLUE)
    if not (item := _ITEM.search(reply)):
        return None
    stem = fixed or with_apostrophes_of(index.passage, " ".join(item[1].split()))
    answer = _meaning_alone(item[2], stem) if slot.kind is Kind.WORD else item[2]
    key = match_key(answer, "An answer" + "." * (len(answer.split()) > FEW_WORDS), stem, index.passage)
    return Draft(stem, key, chat) if _is_sound(slot, stem, key, language) else None


def clue_to(made: Draft, briefed: Briefed, kind: Kind) -> str:
    """A line on why the key is right, for the skills that have one. Asked at once, while the draft is still as read."""
    if "clue" not in skill_of(kind).example:
        return ""
    start = "\n".join([task("item", stem=made.stem, key=made.key), task("clue", clue="")]).strip()
    clue = _CLUE.search(briefed.model.reply(made.chat, CLUE_TOKENS, start, stop=("\n",)))
    return clue[1] if clue and not strays_into_english(clue[1], briefed.language) else ""


def answer_to(briefed: Briefed, stem: str, passage: str) -> str:
    """The key to a teacher's own stem."""
    stem = " ".join(stem.split())
    start = task("item", stem=stem, key="").strip()
    item = _ITEM.search(
        briefed.model.reply(briefed.writing(task("given_stem", stem=stem)), DRAFT_TOKENS, start, stop=_BEFORE_CLUE)
    )
    return match_key(item[2], "An answer." if stem.endswith("?") else "an ending", stem, passage) if item else ""


def _meaning_alone(answer: str, stem: str) -> str:
    """Its first meaning, without the words that it repeats from the quoted phrase."""
    own = re.split(r"[,;(/]| (?:or|ou|o|oder) ", answer)[0].split()
    phrase = set(words(quoted(stem)[-1]))
    return " ".join(dropwhile(lambda word: word.casefold() in phrase, own))


def _is_sound(slot: Slot, stem: str, key: str, language: str) -> bool:
    if not (stem.endswith("?") and well_formed(key, may_repeat=True)) or strays_into_english(f"{stem} {key}", language):
        return False
    if slot.kind is Kind.WORD:
        return not any(word[:5] == slot.word[:5].lower() for word in words(key))
    own = content_stems(key)
    is_answered_by_stem = len(own & content_stems(stem)) >= GIVEN_AWAY * len(own) > 0 and slot.kind is not Kind.PRONOUN
    is_short = len(stem.split()) <= MOST_STEM_WORDS and len(key.split()) <= MOST_KEY_WORDS
    if language == ENGLISH and _FIRST_PERSON.search(re.sub(r"[\"“].*?[\"”]", "", stem)):
        return False
    if _TOO_SLIGHT.match(stem) and slot.kind is not Kind.FIGURE:
        return False
    return is_short and not is_answered_by_stem and not _POINTS_AT_NOTHING.search(stem)


def clashes(new: Example, other: Example, index: WordIndex) -> bool:
    """Whether they ask the same, or one holds the other's key. Words that run through the passage do neither."""
    if {new.skill, other.skill} & {Kind.WORD, Kind.PRONOUN}:
        return new.skill is other.skill and quoted(new.stem)[:1] == quoted(other.stem)[:1]
    if Kind.MAIN_IDEA in (new.skill, other.skill):
        return new.skill is other.skill
    common = {stem for stem, count in index.frequency.items() if count >= RUNS_THROUGH}
    return (
        jaccard(topic_stems(new.stem), topic_stems(other.stem)) > SAME_QUESTION
        or jaccard(content_stems(new.key), content_stems(other.key)) > SAME_QUESTION
        or _gives_away(new, other, common)
        or _gives_away(other, new, common)
    )


def _gives_away(first: Example, second: Example, common: set[str]) -> bool:
    secret = content_stems(second.key) - content_stems(second.stem) - common
    return len(secret & content_stems(f"{first.stem} {first.key}")) >= GIVEN_AWAY * len(secret) > 0


def skill_tested(kind: Kind, stem: str, key: str, evidence: Sequence[str]) -> Kind:
    """A key that can be copied from the evidence tests recall, whatever was asked for."""
    own = content_stems(key) - content_stems(stem)
    is_copied = len(own & content_stems(" ".join(evidence))) >= LITERAL * len(own)
    return Kind.DETAIL if kind is Kind.INFERENCE and is_copied else kind
