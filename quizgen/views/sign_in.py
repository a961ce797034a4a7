from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from quizgen.accounts import local
from quizgen.accounts.modes import laptop_only


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not settings.SERVER_MODE:
        return render(request, "accounts/use_the_link.html")
    return LoginView.as_view(template_name="accounts/sign_in.html")(request)


@login_not_required
@laptop_only
@never_cache
@require_safe
def local_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, local.token()):
        return render(request, "accounts/use_the_link.html", {"wrong_link": True}, status=403)
    teacher = local.teacher()
    # Signing in again would change the CSRF token under the tabs that are open.
    if request.user != teacher:
        login(request, teacher)
    return redirect(settings.LOGIN_REDIRECT_URL)
