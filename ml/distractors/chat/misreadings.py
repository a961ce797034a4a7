"""Wrong options from the chat model: what a pupil would believe who skimmed, or who read the wrong sentence."""

import re
import tomllib
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

from ml.backends.chat.model import Chat
from ml.distractors.chat.skimming import sentences_elsewhere, words_noticed
from ml.distractors.chat.tracing import Misreading, traced
from ml.evidence.grounded import GroundedQuestion
from ml.kinds import Kind
from ml.prompting.briefing import Briefed
from ml.text.references import quoted
from ml.text.words import content_stems

_TEXTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
BRIEFING = Chat(_TEXTS["instructions"], tuple(_TEXTS["examples"]))
MOST_WORDS_SHOWN = 40
# The first request takes the likeliest words. Later ones must differ from it.
RETRY_HEAT = 0.5
# Without it, each option is the one before with a word changed. Much more, and the list's form is lost.
VARIETY = 1.5
TOKENS_PER_WORD, SPARE_TOKENS = 2, 14
FIRST_ROUND, FROM_SENTENCES, WORDS_IN_A_ROUND = 4, 2, 5
# Options from one sentence more often stray from the question, so the lists come first.
LISTS = 2
_ON_FEELING = re.compile(r"\b(?:feel|felt|feelings?|mood|tone|attitude|ressent|siente|fühlt|sente)\b")
_ON_PURPOSE = re.compile(r"\b(?:writer|author|mentions?)\b")
_LINE = re.compile(r"^\W*(?:[2-9]|1\d)[.)] *(\S.*?)(?: \([^()]*\)?)?$", re.MULTILINE)


class Misreader:
    def __init__(self, briefed: Briefed, question: GroundedQuestion, seed: int) -> None:
        self.briefed, self.question, self.seed = briefed, question, seed
        self.stem, self.key = (" ".join(each.split()) for each in (question.stem, question.key))
        self.line_tokens = TOKENS_PER_WORD * len(self.key.split()) + SPARE_TOKENS
        self.elsewhere = islice(cycle(sentences_elsewhere(question)), seed, None)

    def rounds(self) -> Iterator[list[Misreading]]:
        """The first round has enough for a set, and each later one some more."""
        kind, index = self.question.kind, self.question.index
        if kind is Kind.NEGATIVE:
            return ([self._true_statement(n) for n in islice(self.elsewhere, FIRST_ROUND - 1)] for _ in count())
        if kind is Kind.MAIN_IDEA:
            return self._lists(self.briefed.writing(_TEXTS["main_idea"].format(stem=self.stem)), FIRST_ROUND)
        if kind is Kind.PRONOUN:
            text = index.excerpt(index.leading_to(self.question.centre), 2 * MOST_WORDS_SHOWN)
            return self._lists(self._blind("referents", text=text), FIRST_ROUND)
        if kind is Kind.WORD and (text := self._with_a_gap()):
            return self._lists(self._blind("gap", text=text), WORDS_IN_A_ROUND)
        return self._skimmed_then_misplaced()

    def _skimmed_then_misplaced(self) -> Iterator[list[Misreading]]:
        """Lists from the words that stand out. Then options that go on from the last list, each from one sentence."""
        name = "skimmed_feelings" if _ON_FEELING.search(self.stem) else "skimmed"
        chat = self._blind(name, words=", ".join(words_noticed(self.question, self.briefed.language)))
        is_purpose = self.key.startswith("To ") and _ON_PURPOSE.search(self.stem)
        for seed in range(self.seed, self.seed + LISTS):
            reply = self._purposes(chat, seed) if is_purpose else self._list(chat, FIRST_ROUND, seed)
            yield self._options_in(reply)
        numbers = count(FIRST_ROUND + 2)
        while True:
            found = []
            for sentence in islice(self.elsewhere, FROM_SENTENCES):
                text = " ".join(self.question.index.sentences[sentence].split()[:MOST_WORDS_SHOWN])
                chat = chat.then(reply, _TEXTS["using"].format(text=text))
                reply = self._line(chat, f"{next(numbers)}. {self._keys_opening()}", self.seed)
                found += self._options_in(reply, sentence)
            yield found

    def _purposes(self, chat: Chat, seed: int) -> str:
        reply, first = f"1. {self.key}", seed * FIRST_ROUND
        for number, opening in enumerate(islice(cycle(_TEXTS["purposes"]), first, first + FIRST_ROUND), 2):
            reply = self._line(chat, f"{reply}\n{number}. {opening}", seed) or reply
        return reply

    def _lists(self, chat: Chat, length: int) -> Iterator[list[Misreading]]:
        return (self._options_in(self._list(chat, length, seed)) for seed in count(self.seed))

    def _true_statement(self, number: int) -> Misreading:
        asked = _TEXTS["true_statement"].format(text=self.question.index.sentences[number], words=len(self.key.split()))
        text = self.briefed.model.reply(Chat("", (asked,)), self.line_tokens, "", stop=("\n",))
        return traced(self.question, text, number)

    def _blind(self, name: str, **fields: str) -> Chat:
        return BRIEFING.then("\n".join([*self.briefed.reminders, _TEXTS[name].format(stem=self.stem, **fields)]))

    def _list(self, chat: Chat, length: int, seed: int) -> str:
        return self._reply(chat, f"1. {self.key}\n2.", length, seed, "\n\n", f"\n{length + 2}.")

    def _line(self, chat: Chat, start: str, seed: int) -> str:
        return self._reply(chat, start.strip(), 1, seed, "\n")

    def _reply(self, chat: Chat, start: str, lines: int, seed: int, *stop: str) -> str:
        heat = RETRY_HEAT * bool(seed)
        return self.briefed.model.reply(chat, lines * self.line_tokens, start, heat, seed, stop, variety=VARIETY)

    def _options_in(self, reply: str, shown: int | None = None) -> list[Misreading]:
        return [traced(self.question, text, shown) for text in _LINE.findall(reply)]

    def _keys_opening(self) -> str:
        """With a sentence in front of it, the model forgets the list's form."""
        first, *rest = self.key.split() or [""]
        return first if rest and not content_stems(first) else ""

    def _with_a_gap(self) -> str:
        """The sentence without the word that is asked about, which would only draw its synonyms."""
        word = re.escape(next(iter(quoted(self.stem)), "___").strip(" .,"))
        text, gaps = re.subn(rf"(?i)\b{word}\b", "___", self.question.index.sentences[self.question.centre], count=1)
        return " ".join(text.split()) if gaps else ""
