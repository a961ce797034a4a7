import hashlib
from dataclasses import asdict
from typing import Any

from django import forms

from quizgen.exporters import FORMATS, ExportOptions
from quizgen.exporters.arguments import options_from
from quizgen.exporters.options import COPIES, PAPERS, SECONDS, VERSIONS

DEFAULTS = {"format": "pdf", **asdict(ExportOptions())}


def _switch(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(name, each.label) for name, each in FORMATS.items()])
    copy = forms.ChoiceField(label="What to print", choices=list(COPIES.items()))
    paper = forms.ChoiceField(choices=list(PAPERS.items()))
    versions = forms.ChoiceField(
        required=False,
        choices=[
            ("", "One, with no label"),
            ("AB", "A and B in one file"),
            ("ABC", "A to C in one file"),
            ("ABCD", "A to D in one file"),
            *((letter, f"Only version {letter}") for letter in VERSIONS),
        ],
    )
    paragraph_numbers = _switch("Paragraph numbers")
    line_numbers = _switch("Line numbers")
    large_print = _switch("Large print (18 point)")
    three_options = _switch("Only three options a question")
    answer_sheet = _switch("Add an answer sheet")
    passage_in_questions = _switch("Put the passage inside each question")
    seconds = forms.TypedChoiceField(
        label="Time for each question", coerce=int, choices=[(seconds, f"{seconds} seconds") for seconds in SECONDS]
    )
    leave_out = forms.CharField(required=False)

    def __init__(self, data: Any) -> None:
        # An address may give only the format. An absent checkbox still means "off".
        lists = {name: DEFAULTS[name] for name in ("copy", "paper", "seconds")}
        super().__init__(lists | data, label_suffix="")

    def options(self, unfinished: list[str]) -> ExportOptions:
        agreed = bool(unfinished) and self.cleaned_data["leave_out"] == agreement(unfinished)
        return options_from(self.cleaned_data | {"leave_out_unfinished": agreed})

    def to_remember(self) -> dict[str, Any]:
        """Leaving questions out is agreed to afresh each time."""
        return {name: value for name, value in self.cleaned_data.items() if name != "leave_out"}


def agreement(unfinished: list[str]) -> str:
    """The checkbox's value. It covers the questions that were shown, not one emptied since in another tab."""
    return hashlib.sha256(repr(unfinished).encode()).hexdigest()[:12]
