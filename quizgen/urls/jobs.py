from django.urls import path

from quizgen.views import status

urlpatterns = [
    path("health/", status.health, name="health"),
    # Monitors may take a redirect for an answer.
    path("health", status.health),
    path("status/", status.status, name="status"),
]
