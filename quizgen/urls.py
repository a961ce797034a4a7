from django.urls import include, path

FEATURES = ("library", "review", "importing", "exporting", "monitoring", "accounts", "backups")

urlpatterns = [path("", include(f"quizgen.{feature}.urls")) for feature in FEATURES]
