from django.urls import path

from quizgen.preferences import views

urlpatterns = [path("settings/", views.settings_page, name="settings")]
