from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from quizgen.models import Passage, Quiz
from quizgen.views.access import TeacherRequest, owned


def review(request: TeacherRequest, pk: UUID) -> HttpResponse:
    return render(request, "base.html", {"quiz": owned(request, Quiz, pk)})


def passage_edit(request: TeacherRequest, pk: UUID) -> HttpResponse:
    return render(request, "base.html", {"passage": owned(request, Passage, pk)})
