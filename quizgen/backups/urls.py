from django.urls import path

from quizgen.backups import views

urlpatterns = [path("account/download/", views.download, name="account-download")]
