"""The review page. See docs/saving.md for how it talks to the server."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from quizgen import limits
from quizgen.errors import InputError
from quizgen.models import Question, Quiz, Section
from quizgen.review import asking, cards
from quizgen.review.apply import apply
from quizgen.review.edit import Conflict
from quizgen.review.forms import EditForm, ViewForm
from quizgen.review.option_edits import MAX_DISTRACTORS
from quizgen.review.progress import Progress
from quizgen.review.workspace import passage_html, passage_warnings, workspace
from quizgen.views.access import TeacherRequest, owned


@require_GET
@never_cache
def review(request: TeacherRequest, pk: UUID) -> HttpResponse:
    quiz = owned(request, Quiz, pk)
    if quiz.trashed_at:
        return redirect("quiz-settings", quiz.pk)
    tabs = list(quiz.sections.values("pk", "passage__title"))
    if not tabs:
        messages.info(request, "This quiz has no passage. Add one to write questions.")
        return redirect("quiz-settings", quiz.pk)
    section_pk, open_question = _starting_place(request, quiz, [tab["pk"] for tab in tabs])
    section = owned(request, _sections(), section_pk)
    context = {
        **workspace(section, open_question, Progress(section)),
        **_passage_context(section),
        "quiz": quiz,
        "tabs": tabs,
        "most_questions": limits.QUESTIONS_PER_REQUEST,
        "asking": asking.controls(section.passage),
        "most_distractors": MAX_DISTRACTORS,
        "blank_question": cards.Summary("NEW-QUESTION", "+"),
        "blank_editor": cards.Editor(),
        "blank_option": cards.Choice("NEW-OPTION", source="Yours"),
    }
    return render(request, "review/review.html", context)


@require_GET
@never_cache
def state(request: TeacherRequest, pk: UUID) -> HttpResponse:
    section = owned(request, _sections(), pk)
    form = ViewForm(request.GET)
    if not form.is_valid():
        return _malformed(form)
    viewed = form.cleaned_data
    progress = Progress(section)
    if request.GET.get("stamp") == progress.stamp:
        return JsonResponse({})
    context = workspace(section, viewed["open"], progress)
    reply = _drawing(context, viewed["open"], viewed["shown_passage"])
    if 0 < (viewed["revision"] or 0) < context["open_revision"]:
        reply["elsewhere"] = "This question was changed in another tab."
    return JsonResponse(reply)


@require_POST
def edit(request: TeacherRequest, pk: UUID) -> HttpResponse:
    section = owned(request, _sections(), pk)
    form = EditForm(request.POST)
    if not form.is_valid():
        return _malformed(form)
    open_question = form.cleaned_data["open"]
    reply: dict[str, Any]
    try:
        applied = apply(section, form.edit())
    except Conflict as conflict:
        status, reply = 409, {"refused": {"message": str(conflict), "conflict": True, "theirs": conflict.theirs}}
    except InputError as error:
        status, reply = 422, {"refused": {"message": str(error)}}
    else:
        Quiz(pk=section.quiz_id).touch()
        outcome = applied.outcome
        open_question = outcome.open or open_question
        status = 200
        reply = {"revision": applied.revision, "said": outcome.said, "undo": outcome.undo, "open": outcome.open}
        if applied.changed_elsewhere:
            reply["elsewhere"] = "This question was also changed in another tab. Both changes are kept."
    context = workspace(section, open_question, Progress(section))
    return JsonResponse(reply | _drawing(context, open_question, form.cleaned_data["shown_passage"]), status=status)


def _sections() -> QuerySet[Section]:
    return Section.objects.select_related("passage").defer("passage__search_text")


def _starting_place(request: TeacherRequest, quiz: Quiz, sections: list[UUID]) -> tuple[UUID, UUID | None]:
    """The passage and question that the address names. One that has gone leads to the first."""
    questions = Question.objects.filter(section__quiz=quiz, deleted_at=None)
    try:
        named = questions.filter(pk=UUID(request.GET.get("question", ""))).values_list("section", "pk").first()
    except ValueError:
        named = None
    if named:
        return named
    section = next((pk for pk in sections if str(pk) == request.GET.get("section")), sections[0])
    return section, questions.filter(section=section).values_list("pk", flat=True).first()


def _passage_context(section: Section) -> dict[str, Any]:
    passage = section.passage
    return {"passage": passage, "passage_html": passage_html(passage.text), "warnings": passage_warnings(passage.text)}


def _drawing(context: dict[str, Any], open_question: UUID | None, shown_passage: int | None) -> dict[str, Any]:
    """The parts of the page to redraw. The passage is one only if it has changed."""
    section = context["section"]
    parts = ["workspace", "coverage"]
    if shown_passage != section.passage.revision:
        parts.append("passage")
        context |= _passage_context(section)
    html = "".join(render_to_string(f"review/{part}.html", context) for part in parts)
    return {"html": html, "asked_for": open_question or ""}


def _malformed(form: forms.Form) -> HttpResponse:
    faults = " ".join(f"{name.capitalize()}: {errors[0]}" for name, errors in form.errors.items())
    return JsonResponse({"refused": {"message": f"That could not be done. {faults}"}}, status=400)
