from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from quizgen.accounts.forms import ChangePasswordForm, EmailRequestForm, NewPasswordForm
from quizgen.accounts.modes import server_only
from quizgen.accounts.throttle import PASSWORDS
from quizgen.views.access import TeacherRequest


@server_only
def change(request: TeacherRequest) -> HttpResponse:
    form = ChangePasswordForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password_change.html", {"form": form})
    form.save()
    update_session_auth_hash(request, request.user)
    messages.success(request, "Your password is changed, and your other browsers are signed out.")
    return redirect("account")


@login_not_required
@server_only
def request_reset(request: HttpRequest) -> HttpResponse:
    asked = request.method == "POST" and settings.QUIZGEN_SENDS_EMAIL
    form = EmailRequestForm(request, request.POST if asked else None)
    if not form.is_valid():
        return render(request, "accounts/password_forgotten.html", {"form": form})
    scheme, _, host = settings.QUIZGEN_URL.partition("://")
    form.save(
        domain_override=host,
        use_https=scheme == "https",
        subject_template_name="accounts/password_reset_subject.txt",
        email_template_name="accounts/password_reset.txt",
    )
    messages.success(request, f"If {form.cleaned_data['email']} has an account, a link is on its way there.")
    return redirect("sign-in")


class ResetView(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/password_reset.html"
    post_reset_login = True
    success_url = reverse_lazy("library")

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: SetPasswordForm) -> HttpResponse:
        PASSWORDS.unlock(form.user.get_username())
        messages.success(self.request, "Your new password is set.")
        return super().form_valid(form)


reset = server_only(ResetView.as_view())
