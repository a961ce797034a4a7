"""The two steps of an import: bringing a text or a file, and checking what was understood."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.forms import BoundField

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.cleaning import check_passage, clean_field, clean_passage, clean_title, tidy_text
from quizgen.importers.documents import Document, unmarked
from quizgen.importers.documents.file_types import check_upload_size
from quizgen.importers.evidence import moved
from quizgen.importers.keys import with_key
from quizgen.importers.reading import Expect, open_file, open_text
from quizgen.importers.results import FoundQuestion, FoundSection, Problem, Reading, Severity
from quizgen.quiz.options import empty_places
from quizgen.values import QuestionValue

_SALT = "quizgen.imports"


class TextField(forms.Field):
    """Takes any text. What a database cannot hold is dropped by cleaning, not refused."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def to_python(self, value: Any) -> str:
        return str(value or "")

    def prepare_value(self, value: Any) -> str:
        return str(value or "").replace("\0", "").encode(errors="replace").decode()


class TitleField(TextField):
    def to_python(self, value: Any) -> str:
        try:
            return clean_title(super().to_python(value))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


@dataclass(frozen=True)
class Draft:
    """What the first step read. It travels to the second in the page, signed, so that nothing is stored early."""

    reading: Reading
    text: str  # empty where the file is not one that a person would correct by hand

    def dumps(self) -> str:
        return signing.dumps(asdict(self), salt=_SALT, compress=True)

    @classmethod
    def loads(cls, signed: str) -> "Draft":
        try:
            fields = signing.loads(signed, salt=_SALT)
        except (signing.BadSignature, UnicodeError):
            raise InputError("This page is out of date. Paste the text or choose the file again.") from None
        reading = fields["reading"]
        sections = [
            FoundSection(**each | {"questions": list(map(_found, each["questions"])), "tags": tuple(each["tags"])})
            for each in reading["sections"]
        ]
        problems = [Problem(**each | {"severity": Severity(each["severity"])}) for each in reading["problems"]]
        return cls(
            Reading(reading["title"], sections, problems, reading["warnings"], tuple(reading["tags"])), fields["text"]
        )


def _found(fields: dict[str, Any]) -> FoundQuestion:
    value = fields["value"]
    value |= {"distractors": tuple(value["distractors"]), "evidence": tuple(map(tuple, value["evidence"]))}
    return FoundQuestion(fields["place"], QuestionValue(**value), tuple(fields["notes"]))


class SourceForm(forms.Form):
    title = TitleField()
    text = TextField(widget=forms.Textarea({"rows": 10}))
    file = forms.FileField(required=False, allow_empty_file=True)
    most_words = limits.PASSAGE_WORDS

    def read(self, expect: Expect) -> Draft | None:
        """None if there is a fault, which is then among the form's errors."""
        if not self.is_valid():
            return None
        text, upload = self.cleaned_data["text"], self.cleaned_data["file"]
        try:
            if upload and text.strip():
                raise InputError("There is both pasted text and a file. Use one: clear the text, or choose no file.")
            if upload:
                check_upload_size(upload.size)
            source = open_file(upload.name, upload.read()) if upload else open_text(text)
            reading = source.read(expect, self.cleaned_data["title"])
        except InputError as error:
            self.add_error("file" if upload else "text", str(error))
            return None
        if isinstance(document := source.content, Document):
            text = unmarked(document.text) if document.formatted and expect != Expect.QUESTIONS else document.text
        return Draft(reading, tidy_text(text))


@dataclass(frozen=True)
class Row:
    found: FoundQuestion
    key_field: BoundField | None


class CheckForm(forms.Form):
    """The teacher corrects the passages, if they are to be saved, and picks the keys that were not found."""

    title = TitleField()
    fill = forms.BooleanField(
        required=False, initial=True, label="Suggest more options where there are fewer than four"
    )

    def __init__(self, draft: Draft, data: Any = None, with_passages: bool = True) -> None:
        super().__init__(data, initial={"title": draft.reading.title})
        self.draft, self.reading = draft, draft.reading
        for index, section in enumerate(self.reading.sections if with_passages else ()):
            label = "Passage" if len(self.reading.sections) == 1 else section.title or f"Passage {index + 1}"
            widget = forms.Textarea({"rows": 16})
            self.fields[f"passage-{index}"] = TextField(label=label, initial=section.passage, widget=widget)
        for index, found in enumerate(self.reading.questions):
            options = found.value.distractors
            if options and not found.value.key:
                # With five options and a key typed later there would be six.
                later = [("", "Decide later")] * (len(options) < limits.MAX_OPTIONS)
                self.fields[f"key-{index}"] = forms.TypedChoiceField(
                    choices=[*enumerate(options), *later],
                    coerce=int,
                    empty_value=None,
                    required=not later,
                    widget=forms.RadioSelect,
                    error_messages={"required": "Choose this question’s key."},
                )

    @property
    def passages(self) -> list[BoundField]:
        return [self[name] for name in self.fields if name.startswith("passage-")]

    @property
    def rows(self) -> list[Row]:
        return [
            Row(found, self[f"key-{index}"] if f"key-{index}" in self.fields else None)
            for index, found in enumerate(self.reading.questions)
        ]

    @property
    def left_out(self) -> list[Problem]:
        return [problem for problem in self.reading.problems if problem.severity != Severity.HEADING]

    @property
    def headings(self) -> list[Problem]:
        return [problem for problem in self.reading.problems if problem.severity == Severity.HEADING]

    @property
    def has_short_questions(self) -> bool:
        with_options = (found.value for found in self.reading.questions if found.value.distractors)
        return any(empty_places(value if value.key else _keyed(value, 0)) for value in with_options)

    def clean(self) -> None:
        self.passage_warnings: list[str] = []
        for field, section in zip(self.passages, self.reading.sections, strict=False):
            # The teacher has seen the repairs and had the last word. Only a passage pasted just now needs them.
            repair = clean_field if section.passage else clean_passage
            self.cleaned_data[field.name] = text = repair(self.cleaned_data[field.name]).strip()
            try:
                self.passage_warnings += check_passage(text)
            except InputError as error:
                self.add_error(field.name, str(error))

    def corrected(self) -> Reading:
        keys = (self.cleaned_data.get(f"key-{index}") for index in range(len(self.reading.questions)))
        title = self.cleaned_data["title"] or self.reading.title or "Untitled quiz"
        sections = []
        for index, section in enumerate(self.reading.sections):
            passage = self.cleaned_data.get(f"passage-{index}", section.passage)
            questions = [
                replace(found, value=moved(_keyed(found.value, next(keys)), section.passage, passage))
                for found in section.questions
            ]
            own_title = "" if section.title == self.reading.title else section.title
            sections.append(replace(section, title=own_title, passage=passage, questions=questions))
        return replace(self.reading, title=title, sections=sections)

    @property
    def fills_options(self) -> bool:
        return bool(self.cleaned_data["fill"]) or not self.has_short_questions


def _keyed(question: QuestionValue, index: int | None) -> QuestionValue:
    if index is None:
        return question
    keyed = with_key(question.stem, question.distractors, index)
    return replace(question, key=keyed.key, distractors=keyed.distractors)
