"""The word that a question on meaning or on a pronoun asks about, and the phrase that shows where it is."""

import re

from ml.evidence.index import WordIndex
from ml.kinds import Kind
from ml.prompting.skill import skill_of
from ml.suggestions import LEVELS
from ml.text import lexicon
from ml.text.languages import ENGLISH, in_quotes
from ml.text.references import EMPTY_IT
from ml.text.words import stem, words

# The rarity of the words worth asking about, at the lowest level and the highest.
EASIEST, HARDEST = 3.9, 5.5
RARITY_REACH = 0.9
SHORTEST_PHRASE = 3


def word_to_ask(kind: Kind, index: WordIndex, number: int, language: str, level: str) -> tuple[str, float]:
    """The sentence's best word and its worth. No word if it has none, or the kind asks about none."""
    sentence = index.sentences[number]
    once = [
        m
        for m in re.finditer(r"(?<![\w'’-])[^\W\d_]+(?![\w'’-])", sentence)
        if words(sentence).count(m[0].casefold()) == 1
    ]
    if kind is Kind.PRONOUN and number:
        clear = (m[0] for m in once if not EMPTY_IT.match(sentence, m.start()))
        return next((word for word in clear if word.lower() in skill_of(kind).words[language]), ""), 0
    if kind is not Kind.WORD:
        return "", 0
    wanted, worths = _wanted_rarity(level), {"": -RARITY_REACH}
    for word in (m[0] for m in once if m[0].islower() and len(m[0]) > 3 and lexicon.count(m[0], language)):
        if (gap := abs(lexicon.rarity(word, language) - wanted)) < RARITY_REACH and index.frequency[stem(word)] == 1:
            # The name of a thing is known or not; the sense of a verb or a describing word can be worked out.
            parts = lexicon.parts_of_speech(word) if language == ENGLISH else {"verb"}
            may_be_a_name = "noun" in parts and re.search(rf"\b(?:an?|the|his|her|their|its) {word}\b", sentence)
            if parts & {"adjective", "adverb", "verb"} and not may_be_a_name:
                worths[word] = bool(parts & {"adjective", "adverb"}) - gap
    return max(worths.items(), key=lambda pair: pair[1])


def phrase_around(sentence: str, word: str, language: str) -> str:
    around = re.search(rf"(?:[\w’'-]+ ){{0,3}}\b{re.escape(word)}\b(?: [\w’'-]+){{0,3}}", sentence)
    own = (around[0] if around else word).split()
    while (
        len(own) > SHORTEST_PHRASE
        and own[-1] not in word.split()
        and lexicon.rarity(own[-1], language) < lexicon.SMALL_WORD
    ):
        own.pop()
    return in_quotes(" ".join(own), language)


def _wanted_rarity(level: str) -> float:
    scale = [each for each in LEVELS if each.startswith("grade") == level.startswith("grade")]
    return EASIEST + (HARDEST - EASIEST) * (scale.index(level) / (len(scale) - 1) if level else 0.5)
