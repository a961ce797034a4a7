"""Words to numbers. A passage's unknown words get numbers of their own, so that they can be copied."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

PAD, UNKNOWN, END = 0, 1, 2
SPECIAL_WORDS = ["<pad>", "<unk>", "</s>"]
TOKEN = re.compile(r"(?:[^\W\d_]\.){2,}|\d+(?:[.,:/]\d+)+|[^\W_]+(?:['-][^\W_]+)*|_+|[^\w\s]")
STRAIGHTEN = str.maketrans("“”‘’", "\"\"''")


def tokenise(text: str) -> list[str]:
    return ["_" if token[0] == "_" else token for token in TOKEN.findall(text.translate(STRAIGHTEN).lower())]


def tokenise_stem(stem: str) -> list[str]:
    """A final blank goes, so that the decoder starts from the word that the distractor must follow."""
    tokens = tokenise(stem)
    blank = len(tokens) - 1
    while blank > 0 and tokens[blank] in ".?":
        blank -= 1
    return (tokens[:blank] if tokens and tokens[blank] == "_" else tokens) or ["?"]


@dataclass(frozen=True)
class Question:
    stem: list[int]
    key: list[int]  # read by static attention alone
    distractors: list[list[int]]  # each ends in END


@dataclass(frozen=True)
class Example:
    """A passage with its questions. A number past the vocabulary's end is an index into `rare_words`."""

    sentences: list[list[int]]
    questions: list[Question]
    rare_words: list[str]


class Vocabulary:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.numbers = {word: number for number, word in enumerate(words)}

    @classmethod
    def most_frequent(cls, counts: Counter[str], size: int) -> "Vocabulary":
        return cls(SPECIAL_WORDS + [word for word, _ in counts.most_common(size - len(SPECIAL_WORDS))])

    def example(self, sentences: Sequence[list[str]], questions: Iterable[tuple[str, str, Sequence[str]]]) -> Example:
        """Number tokenised sentences and (stem, key, distractors) triples."""
        rare_words = list(dict.fromkeys(word for words in sentences for word in words if word not in self.numbers))
        number = partial(self.number, rare_words=rare_words)
        return Example(
            [number(words) for words in sentences if words] or [[UNKNOWN]],
            [
                Question(
                    number(tokenise_stem(stem)),
                    number(tokenise(key)) or [UNKNOWN],
                    [[*number(tokenise(distractor)), END] for distractor in distractors],
                )
                for stem, key, distractors in questions
            ],
            rare_words,
        )

    def number(self, words: list[str], rare_words: list[str]) -> list[int]:
        return [
            self.numbers.get(word) or (len(self.words) + rare_words.index(word) if word in rare_words else UNKNOWN)
            for word in words
        ]

    def spell(self, numbers: Iterable[int], example: Example) -> list[str]:
        size = len(self.words)
        return [self.words[number] if number < size else example.rare_words[number - size] for number in numbers]
