"""Gathering what the review page shows, in a fixed number of queries."""

from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Prefetch
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from quizgen.errors import InputError
from quizgen.flaws.stored import section_flaws
from quizgen.importers.cleaning import check_passage
from quizgen.models import Option, OptionCheck, Question, Section, SuggestedQuestion
from quizgen.review import cards, coverage
from quizgen.review.anchors import sentences_of
from quizgen.review.progress import Progress


def workspace(section: Section, open_question: UUID | None, progress: Progress) -> dict[str, Any]:
    """The context of review/workspace.html."""
    # One query each, and only the columns that are shown: converting the others would cost more than the query.
    options = Option.objects.only("question", "text", "suggestion")
    warnings = OptionCheck.objects.filter(maybe_correct=True)
    questions = list(
        section.questions.filter(deleted_at=None)
        .defer("owner", "created_at", "updated_at", "recent_edits")
        .prefetch_related(Prefetch("options", options), Prefetch("checks", warnings))
    )
    flaws = section_flaws(section, questions)
    numbers = {question.pk: number for number, question in enumerate(questions, _first_number(section))}
    shown = []
    for question in questions:
        summary = cards.summarise(question, numbers[question.pk], flaws[question.pk], progress)
        if question.pk == open_question:
            shown.append({"question": summary, "editor": cards.editor(question, flaws[question.pk], progress)})
        else:
            shown.append({"html": cards.closed_card(summary)})
    covering = coverage.coverage(section.passage.text, ((numbers[each.pk], each.evidence) for each in questions))
    return {
        "section": section,
        "cards": shown,
        "open_revision": next((each.revision for each in questions if each.pk == open_question), 0),
        "progress": progress,
        "writing": progress.lines(None),
        "offers": [_offer(offer) for offer in progress.offers],
        "news": progress.news(numbers),
        "coverage": covering,
        "coverage_text": coverage.describe(covering),
    }


def _first_number(section: Section) -> int:
    """Questions are numbered through the whole quiz, as they are in print."""
    order = list(Section.objects.filter(quiz=section.quiz_id).values_list("pk", flat=True))
    earlier = order[: order.index(section.pk)]
    return Question.objects.filter(section__in=earlier, deleted_at=None).count() + 1


def _offer(offer: SuggestedQuestion) -> dict[str, Any]:
    chosen = [candidate["text"] for candidate in offer.candidates if candidate["chosen"]]
    return {"id": offer.pk, "stem": offer.stem, "key": offer.key, "distractors": chosen, "evidence": offer.evidence}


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
