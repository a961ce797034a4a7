from django.urls import include, path

urlpatterns = [path("", include("quizgen.urls"))]
