from django.urls import include, path

FEATURES = ("library", "review", "importing", "exporting", "monitoring", "accounts", "preferences", "backups")

urlpatterns = [path("", include(f"quizgen.{feature}.urls")) for feature in FEATURES]
