from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseError
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from quizgen.jobs import broker, liveness
from quizgen.models import Worker
from quizgen.monitoring import statistics
from quizgen.views.access import TeacherRequest


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """503 if the database or the broker is down. With no worker, teachers can still edit, so that is a 200."""
    report: dict[str, Any] = {"database": "ok", "broker": "ok" if broker.is_reachable() else "down"}
    try:
        report["workers"] = liveness.living_workers().filter(fault="").count()
        report |= Worker.objects.aggregate(last_worker_heartbeat=Max("seen_at"))
    except DatabaseError:
        report |= {"database": "down", "workers": None, "last_worker_heartbeat": None}
    if "down" in report.values():
        return JsonResponse({"status": "down", **report}, status=503)
    return JsonResponse({"status": "ok" if report["workers"] else "degraded", **report})


@require_safe
def status(request: TeacherRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied
    context = {
        "workers": liveness.living_workers(),
        "last_heartbeat": Worker.objects.aggregate(last=Max("seen_at"))["last"],
        "broker_is_reachable": broker.is_reachable(),
        "queue": statistics.queue_length(),
        "times": statistics.job_times(),
        "failures": statistics.failures(),
        "shares": statistics.shares_kept(),
    }
    return render(request, "jobs/status.html", context)
