from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from quizgen.library.preview import lay_out
from quizgen.models import Quiz
from quizgen.views.access import TeacherRequest, owned


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: TeacherRequest, pk: UUID) -> HttpResponse:
    """Take the quiz, or see it marked. Nothing is stored."""
    quiz = owned(request, Quiz, pk)
    template = "library/preview_answers.html" if request.method == "POST" else "library/preview.html"
    return render(request, template, {"quiz": quiz, "sheet": lay_out(quiz, request.POST.dict())})
