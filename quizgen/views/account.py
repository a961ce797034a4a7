"""A teacher's own account and data."""

import tempfile

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizgen.accounts import local
from quizgen.accounts.forms import DeleteAccountForm
from quizgen.backups.writing import write_personal
from quizgen.models import Passage, Quiz
from quizgen.views.access import TeacherRequest


@require_safe
def account(request: TeacherRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@require_safe
def download(request: TeacherRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_personal(file, request.user)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"quizgen-my-data-{timezone.localdate()}.zip")


def delete(request: TeacherRequest) -> HttpResponse:
    teacher = request.user
    form = DeleteAccountForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        quizzes, passages = (model.objects.filter(owner=teacher).count() for model in (Quiz, Passage))
        return render(request, "accounts/delete.html", {"form": form, "quizzes": quizzes, "passages": passages})
    on_laptop = local.is_teacher(teacher)
    teacher.delete()
    logout(request)
    if on_laptop:
        login(request, local.teacher())
        messages.success(request, "All your data is deleted.")
        return redirect("library")
    messages.success(request, "Your account and all its data are deleted.")
    return redirect("sign-in")
