"""Things that the passage names away from a question's evidence, for a wrong option to rest on."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ml.evidence.grounded import GroundedQuestion
from ml.kinds import Kind
from ml.text import lexicon
from ml.text.languages import ENGLISH
from ml.text.words import content_stems

_DETERMINERS = {
    "en": "the a an his her their its my our",
    "fr": "le la les un une des du son sa ses leur leurs",
    "es": "el la los las un una del su sus",
    "de": "der die das den dem ein eine einen einem sein seine ihre",
    "it": "il lo la i gli le un una del della",
    "pt": "o a os as um uma do da seu sua",
}


def topics(question: GroundedQuestion, language: str) -> Iterator[tuple[str, int]]:
    """Each with its sentence, the most related first, and one to a sentence."""
    index = question.index
    # Without a tagger: a determiner, then up to three words that end before a small word or a stop.
    phrase = re.compile(rf"\b(?:{_DETERMINERS[language].replace(' ', '|')}) (?=((?:[^\W\d][\w-]+ ?){{1,3}}))", re.I)
    used = content_stems(f"{question.stem} {question.key}")
    near = index.leading_to(question.centre) if question.kind is Kind.PRONOUN else []
    for number in dict.fromkeys([*near, *(n for n in question.related if n not in question.evidence)]):
        found = (_naming_part(words, language) for words in phrase.findall(index.sentences[number]))
        if fresh := [text for text in found if text and not content_stems(text) & used]:
            best = max(
                fresh, key=lambda text: index.frequency[max(content_stems(text), key=index.frequency.__getitem__)]
            )
            used |= content_stems(best)
            yield best, number


def _naming_part(text: str, language: str) -> str:
    """Empty where it is unclear where the name ends."""
    named = [*takewhile(lambda word: _is_full_word(word, language), text.split())]
    if language != ENGLISH:
        return " ".join(named[:1])
    may_hold_a_verb = len(named) > 2 or (len(named) == 2 and named[1].endswith(("s", "ed", "ly")))
    return "" if may_hold_a_verb else " ".join(named)


def _is_full_word(word: str, language: str) -> bool:
    return bool(content_stems(word)) and (language == ENGLISH or lexicon.rarity(word, language) > lexicon.SMALL_WORD)
