from django.urls import include, path

urlpatterns = [
    path("", include(f"quizgen.urls.{area}"))
    for area in ("library", "review", "imports", "exports", "jobs", "accounts")
]
