"""One question's lines, grouped but not yet interpreted."""

from dataclasses import dataclass, field

from quizgen.importers.typed.lines import Line, Option


@dataclass
class Draft:
    first_line: int
    number: int | None = None
    shape: str = ""  # of the label; empty without one
    before: list[Line] = field(default_factory=list)  # lines since the last question that belong to none
    stem: list[Line] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    items: list[Option] = field(default_factory=list)  # the options, unless lettered ones follow
    loose: list[Line] = field(default_factory=list)  # unlabelled lines under the stem
    answers: list[str] = field(default_factory=list)
    explanation: list[Line] = field(default_factory=list)
    points: int | None = None
    has_key_list: bool = False  # a list of answers ends the part that this question closes

    @property
    def stem_text(self) -> str:
        return " ".join(line.text for line in self.stem)
