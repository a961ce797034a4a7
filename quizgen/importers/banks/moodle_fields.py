"""What Moodle XML and GIFT share: Moodle's text formats, categories, and passages as descriptions."""

import re
from dataclasses import dataclass, replace

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.cleaning import check_passage_length, clean_field, clean_title
from quizgen.importers.documents.containers import check_markup
from quizgen.importers.documents.web import check_markdown, html_text, markdown_text
from quizgen.importers.evidence import locate
from quizgen.importers.keys import with_key
from quizgen.importers.results import Reading, Severity

# Markup can make a text several times its length. Past this it is over its limit whatever it holds.
_LONGEST_MARKUP = 10 * limits.PASSAGE_CHARACTERS
_MEDIA = re.compile(r"<(?:img|audio|video|object|iframe)\b|@@PLUGINFILE@@/", re.IGNORECASE)
_EMBEDDED_DATA = re.compile(r"(?<=[\"']data:)[^\"']+")
_TAG = re.compile(r"</?(?:p|br|b|i|u|em|strong|span|div|sub|sup|img|ul|ol|li)\b[^<>]*>|&#?\w{2,8};", re.IGNORECASE)


@dataclass(frozen=True)
class Text:
    source: str
    format: str

    def plain(self) -> str:
        source = _EMBEDDED_DATA.sub("", self.source) if self.format != "plain" else self.source
        if len(source) > _LONGEST_MARKUP:
            raise InputError(f"One of the texts is too long: it is over {_LONGEST_MARKUP:,} characters.")
        if self.format == "html":
            return html_text(source)
        if self.format == "markdown":
            return markdown_text(source)
        # Moodle's own format is text with its line breaks, in which HTML also works.
        if self.format == "moodle" and _TAG.search(source):
            return html_text(source.replace("\n", "<br>"))
        return clean_field(source).strip()

    def take(self, opening: str, closing: str) -> tuple["Text", "Text"]:
        """The part between two pieces of markup that Quizgen's exports write, and the rest."""
        before, found, after = self.source.partition(opening)
        inside, closed, rest = after.partition(closing)
        if self.format != "html" or not (found and closed):
            return replace(self, source=""), self
        return replace(self, source=inside), replace(self, source=before + rest)


@dataclass(frozen=True)
class Answer:
    text: Text
    credit: float  # per cent


class Bank:
    """Collects a file's items in order."""

    def __init__(self) -> None:
        self.reading = Reading()
        self._passages: dict[str, tuple[str, str, str]] = {}
        self._category = ""
        self._section_category = ""

    def category(self, path: str) -> None:
        levels = [level.replace("\0", "/").strip() for level in clean_field(path).replace("//", "\0").split("/")]
        names = [level for level in levels if level != "top" and not re.match(r"\$\w+\$$|Default for |$", level)]
        self._category = path
        if names and not self.reading.title:
            self.reading.title = names[0]

    def description(self, place: str, text: Text) -> None:
        title, passage, source = self._passage(text)
        sections = self.reading.sections
        if sections and sections[-1].passage == passage and self._section_category == self._category:
            return
        if len(passage.split()) < 15 and not title:
            self.reading.leave_out(place, passage, "A description that is too short to be a passage.", Severity.HEADING)
            return
        if not (sections and not sections[-1].passage and self._section_category == self._category):
            self.reading.start_section(title, passage)
        sections[-1].title, sections[-1].passage, sections[-1].source = title, passage, source
        self._section_category = self._category
        if _MEDIA.search(text.source):
            self.reading.warnings.append(f"{place}: a picture or recording in the passage was left out.")

    def skip(self, place: str, stem: Text, reason: str) -> None:
        self.reading.leave_out(place, replace(stem, source=stem.source[:2000]).plain(), reason)

    def question(self, place: str, stem: Text, answers: list[Answer], feedback: Text, points: int = 1) -> None:
        passage, stem = stem.take('<details class="passage" open><summary>Passage</summary>', "</details>")
        if reason := _unusable(answers):
            self.skip(place, stem, reason)
            return
        if passage.source:
            self.description(place, passage)
        if not self.reading.sections:
            self._section_category = self._category
        quotes, feedback = feedback.take('<div class="evidence"><p>From the passage:</p>', "</div>")
        options = [answer.text.plain() for answer in answers]
        key = next(index for index, answer in enumerate(answers) if answer.credit >= 100)
        notes = []
        if not options[key]:
            notes.append("The option that is marked as the key has no text.")
        if any(_MEDIA.search(text.source) for text in (stem, *(answer.text for answer in answers))):
            notes.append("A picture or recording in it was left out.")
        if any(answer.credit < 0 for answer in answers):
            notes.append("Its negative marks were left out.")
        value = with_key(stem.plain(), options, key, points, feedback.plain())
        text = self.reading.sections[-1].passage if self.reading.sections else ""
        self.reading.add(place, replace(value, evidence=locate(quotes.plain().split("\n\n"), text)), tuple(notes))

    def _passage(self, text: Text) -> tuple[str, str, str]:
        """The title, the text and the source. A passage above every stem is converted once."""
        if text.source not in self._passages:
            heading, body = text.take("<h3>", "</h3>") if text.source.startswith("<h3>") else (Text("", "plain"), text)
            credit, body = body.take('<p class="source"><small>Source: ', "</small></p>")
            check_passage_length(passage := body.plain())
            title, source = clean_title(heading.plain()), credit.plain()
            if len(source) > limits.SOURCE_CHARACTERS:
                raise InputError(f"A passage’s source is over the limit of {limits.SOURCE_CHARACTERS} characters.")
            self._passages[text.source] = (title, passage, source)
        return self._passages[text.source]


def check_bank(texts: str, markdown: str) -> None:
    """Bounds the work of converting all of a file's texts, and those among them that are Markdown."""
    check_markup(texts.count("<") - texts.count("</"), 2 * limits.HTML_ELEMENTS)
    check_markdown(markdown)


def _unusable(answers: list[Answer]) -> str:
    keys = sum(answer.credit >= 100 for answer in answers)
    partial = sum(0 < answer.credit < 100 for answer in answers)
    if len(answers) > 4 * limits.MAX_OPTIONS:
        return f"It has {len(answers)} options; the limit is {limits.MAX_OPTIONS}."
    if keys > 1 or (partial > 1 and not keys):
        return "It has more than one right answer, and a question here has one key."
    if partial:
        return "It gives partial credit, and a question here has one key."
    return "" if keys else "It has no key: no option is marked as right."
