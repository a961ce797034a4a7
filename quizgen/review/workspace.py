"""Gathering what the review page shows, in a fixed number of queries."""

from functools import lru_cache
from typing import Any
from uuid import UUID

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from quizgen.errors import InputError
from quizgen.importers.cleaning import check_passage
from quizgen.models import Section, SuggestedQuestion
from quizgen.quiz import kinds
from quizgen.review import cards, coverage, origins
from quizgen.review.anchors import sentences_of
from quizgen.review.listing import list_questions
from quizgen.review.progress import Progress
from quizgen.suggesting.storing import in_passage_order


def workspace(section: Section, open_question: UUID | None, progress: Progress) -> dict[str, Any]:
    """The context of review/workspace.html."""
    questions = list_questions(section)
    shown: list[dict[str, Any]] = []
    for question in questions:
        summary = cards.summarise(question, progress)
        if question.pk == open_question:
            shown.append({"question": summary, "editor": cards.editor(section, question, progress)})
        else:
            shown.append({"html": cards.closed_card(summary)})
    covering = coverage.coverage(section.passage.text, ((each.number, each.value.evidence) for each in questions))
    return {
        "section": section,
        "cards": shown,
        "open_revision": next((each.revision for each in questions if each.pk == open_question), 0),
        "progress": progress,
        "writing": progress.lines(None),
        "offers": [_offer(offer) for offer in in_passage_order(progress.offers)],
        "newest_offer": progress.offers[-1].pk if progress.offers else None,
        "news": progress.news({each.pk: each.number for each in questions}),
        "coverage": covering,
        "coverage_text": coverage.describe(covering),
    }


def _offer(offer: SuggestedQuestion) -> dict[str, Any]:
    chosen = [
        {
            "text": each["text"],
            "why": origins.why_wrong(each.get("why_wrong", ""), each["temptation"]),
            "span": each.get("span"),
        }
        for each in offer.candidates
        if each["chosen"]
    ]
    return {
        "row": offer,
        "id": offer.pk,
        "distractors": chosen,
        "skill": kinds.label(offer.skill),
        "written_by": origins.written_by(offer.engine),
    }


@lru_cache(maxsize=32)
def passage_html(text: str) -> SafeString:
    """Each sentence as an element that knows its offsets. White space between sentences is kept, for poems."""
    sentences = iter(sentences_of(text))
    paragraphs = []
    for number, (position, paragraph_end) in enumerate(coverage.paragraphs_of(text), 1):
        pieces = []
        while position < paragraph_end and (span := next(sentences, None)):
            pieces.append((text[position : span[0]], *span, text[slice(*span)]))
            position = span[1]
        body = format_html_join(
            "", '{}<span class="sentence" role="button" tabindex="-1" data-start="{}" data-end="{}">{}</span>', pieces
        )
        paragraphs.append((number, body))
    return format_html_join(
        "", '<div class="paragraph" data-number="{}"><p>{}</p><span class="covered-by"></span></div>', paragraphs
    )


@lru_cache(maxsize=32)
def passage_warnings(text: str) -> tuple[str, ...]:
    try:
        return tuple(check_passage(text))
    except InputError as error:
        return (str(error),)
