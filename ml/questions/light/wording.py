"""Stems about the passage's own words: what a word means, and what a pronoun refers to."""

import re

from ml.evidence.index import WordIndex
from ml.text import lexicon, split_paragraphs
from ml.text.references import EMPTY_IT
from ml.text.words import stem, words

# Commoner words need no asking about, and the writer does not know rarer ones.
WORD_RARITY = (3.5, 5.4)
_PRONOUN = re.compile(r"\b(?:they|them|it|him|she|he)\b(?!['’])", re.IGNORECASE)


def hard_word(index: WordIndex, number: int) -> str:
    """A word of the sentence that is worth asking about. Empty if it has none."""
    rarities = {word: lexicon.rarity(word) for word in lexicon.ordinary_words(index.sentences[number])}
    fitting = [
        word
        for word, rarity in rarities.items()
        if WORD_RARITY[0] < rarity < WORD_RARITY[1]
        and index.frequency[stem(word)] == 1
        and not re.search(rf"-{word}\b|\b{word}-", index.sentences[number])
        # The name of a thing seldom has a synonym.
        and lexicon.parts_of_speech(word) & {"adjective", "adverb", "verb"}
    ]
    return max(fitting, key=rarities.__getitem__, default="")


def pronoun(index: WordIndex, number: int) -> str:
    """A pronoun that the sentence has only once, so that the question is clear. Empty if it has none."""
    sentence = index.sentences[number]
    own = words(sentence)
    clear = (m[0] for m in _PRONOUN.finditer(sentence) if not EMPTY_IT.match(sentence, m.start()))
    return next((word for word in clear if number and own.count(word.lower()) == 1), "")


def meaning_stem(index: WordIndex, number: int, word: str) -> str:
    return f"What does the word “{word}” mean {_place(index, number, word)}?"


def reference_stem(index: WordIndex, number: int, word: str) -> str:
    return f"What does “{word}” refer to {_place(index, number, word)}?"


def _place(index: WordIndex, number: int, word: str) -> str:
    """The paragraph, with the words around where it has the word more than once."""
    start, _ = index.spans[number]
    spans = split_paragraphs(index.passage)
    place, span = next((n, span) for n, span in enumerate(spans, 1) if start < span[1])
    named = f"paragraph {place}" if len(spans) > 1 else "the passage"
    if words(index.passage[slice(*span)]).count(word.lower()) == 1:
        return f"in {named}"
    around = re.search(rf"(?:[\w’']+ ){{0,2}}\b{re.escape(word)}\b(?: [\w’']+){{0,3}}", index.sentences[number])
    return f"in “{around[0] if around else word}” ({named})"
