"""The HTML that learning platforms show. The teacher's text is always escaped: the platforms do not clean it."""

import html
from collections.abc import Callable

from quizgen.exporters.text import evidence_quotes, one_line, paragraphs, tidy
from quizgen.values import QuestionValue, SectionValue

# Turns one paragraph of text into HTML.
Inline = Callable[[str], str]


def plain_inline(text: str) -> str:
    return html.escape(tidy(text), quote=False).replace("\n", "<br>")


def moodle_inline(text: str) -> str:
    """Safe from Moodle's display filters, which turn "A(n)" into a picture and "$$…$$" into mathematics."""
    return '<span class="nolink">' + plain_inline(text).replace("$", "&#36;").replace("\\", "&#92;") + "</span>"


def text_html(text: str, inline: Inline) -> str:
    return "".join(f"<p>{inline(paragraph)}</p>" for paragraph in paragraphs(text))


def passage_html(section: SectionValue, inline: Inline) -> str:
    """Empty if there is no passage."""
    body = text_html(section.passage, inline)
    if not body:
        return ""
    title, source = one_line(section.title), one_line(section.source)
    heading = f"<h3>{inline(title)}</h3>" if title else ""
    credit = f'<p class="source"><small>Source: {inline(source)}</small></p>' if source else ""
    return heading + body + credit


def folded_passage_html(section: SectionValue, inline: Inline) -> str:
    """The passage as it goes above a stem, where a student who has read it can fold it away."""
    passage = passage_html(section, inline)
    return f'<details class="passage" open><summary>Passage</summary>{passage}</details>' if passage else ""


def feedback_html(section: SectionValue, question: QuestionValue, inline: Inline) -> str:
    quotes = "".join(f"<p>{inline(quote)}</p>" for quote in evidence_quotes(section.passage, question))
    evidence = f'<div class="evidence"><p>From the passage:</p><blockquote>{quotes}</blockquote></div>'
    return text_html(question.explanation, inline) + (evidence if quotes else "")
