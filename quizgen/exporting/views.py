from typing import Any
from uuid import UUID

from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header, urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from quizgen.errors import InputError
from quizgen.exporters import FORMATS, Export, export
from quizgen.exporters.print.pdf_pages import page_count, page_image
from quizgen.exporters.unfinished import unfinished
from quizgen.exporting.forms import DEFAULTS, ExportForm, agreement
from quizgen.models import ExportChoice, Passage, Question, Quiz
from quizgen.quiz import json_format
from quizgen.storage import question_value, quiz_value
from quizgen.values import QuizValue, SectionValue
from quizgen.views.access import TeacherRequest, owned


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def export_quiz(request: TeacherRequest, pk: UUID) -> HttpResponse:
    """GET shows what the choices would give. POST downloads it and remembers them."""
    quiz = owned(request, Quiz, pk)
    value = quiz_value(quiz)
    form = _form(request)
    if not form.is_valid():
        names = ", ".join(form.errors)
        message = f"The choice of {names} is not one that Quizgen offers. Choose again."
        return _page(request, quiz, form, {"refusal": message}, status=400)
    try:
        file = _export(value, form)
    except InputError as error:
        outcome = _outcome(value, form) | {"refusal": str(error)}
        return _page(request, quiz, form, outcome, status=400 if request.method == "POST" else 200)
    if request.method != "POST":
        return _page(request, quiz, form, _outcome(value, form) | _description(file, form))
    ExportChoice.objects.update_or_create(owner=request.user, defaults={"values": form.to_remember()})
    return _download(file.content, file.filename, file.content_type)


@never_cache
@require_safe
def export_page(request: TeacherRequest, pk: UUID, number: int) -> HttpResponse:
    """One page of the PDF that these choices would download."""
    value = quiz_value(owned(request, Quiz, pk))
    form = ExportForm(request.GET.dict() | {"format": "pdf"})
    if not form.is_valid():
        raise Http404("These are not export choices.")
    try:
        content = _export(value, form).content
    except InputError as error:
        raise Http404("The quiz cannot be printed as it stands.") from error
    if not 1 <= number <= page_count(content):
        raise Http404("The PDF has no such page.")
    return HttpResponse(page_image(content, number), content_type="image/png")


@never_cache
@require_safe
def export_library(request: TeacherRequest) -> HttpResponse:
    """Every quiz and passage that is not in the trash, as one JSON file."""
    questions = Question.objects.filter(deleted_at=None).prefetch_related("options")
    quizzes = Quiz.objects.filter(owner=request.user, trashed_at=None).order_by("created_at")
    loaded = quizzes.prefetch_related("tags", "sections__passage__tags", Prefetch("sections__questions", questions))
    values = (
        QuizValue(
            quiz.title,
            tuple(_section(section.passage, *section.questions.all()) for section in quiz.sections.all()),
            tuple(tag.name for tag in quiz.tags.all()),
        )
        for quiz in loaded.iterator(chunk_size=20)
    )
    loose = Passage.objects.filter(owner=request.user, trashed_at=None).exclude(sections__quiz__in=quizzes)
    document = json_format.dumps_library(values, map(_section, loose.order_by("created_at").prefetch_related("tags")))
    return _download(document.encode(), f"quizgen-library-{timezone.localdate()}.json", "application/json")


def _form(request: TeacherRequest) -> ExportForm:
    if request.method == "POST":
        return ExportForm(request.POST.dict())
    if request.htmx:
        return ExportForm(request.GET.dict())
    remembered = ExportChoice.objects.filter(owner=request.user).values_list("values", flat=True).first() or {}
    return ExportForm(DEFAULTS | remembered | request.GET.dict())


def _export(value: QuizValue, form: ExportForm) -> Export:
    return export(value, form.cleaned_data["format"], form.options(unfinished(value)))


def _outcome(value: QuizValue, form: ExportForm) -> dict[str, Any]:
    chosen = FORMATS[form.cleaned_data["format"]]
    sentences = unfinished(value)
    may_leave_out = not chosen.keeps_unfinished and 0 < len(sentences) < len(value.questions)
    return {
        "chosen": chosen,
        "unfinished": sentences if may_leave_out else [],
        "agreement": agreement(sentences),
        "agreed": form.options(sentences).leave_out_unfinished,
    }


def _description(file: Export, form: ExportForm) -> dict[str, Any]:
    pages = page_count(file.content) if form.cleaned_data["format"] == "pdf" else 0
    # A browser reuses an image that the page has already shown, so the address has to change with the file.
    query = urlencode(form.cleaned_data | {"file": hash(file.content)})
    return {"file": file, "pages": range(1, pages + 1), "query": query}


def _page(
    request: TeacherRequest, quiz: Quiz, form: ExportForm, outcome: dict[str, Any], status: int = 200
) -> HttpResponse:
    template = "exports/outcome.html" if request.htmx else "exports/export.html"
    return render(request, template, {"quiz": quiz, "form": form, "formats": FORMATS, **outcome}, status=status)


def _download(content: bytes, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def _section(passage: Passage, *questions: Question) -> SectionValue:
    tags = tuple(tag.name for tag in passage.tags.all())
    return SectionValue(passage.title, passage.text, tuple(map(question_value, questions)), passage.source, tags)
