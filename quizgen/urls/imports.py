from django.urls import path

from quizgen.views.import_passage import new_quiz
from quizgen.views.import_questions import import_questions

urlpatterns = [
    path("new/", new_quiz, name="new-quiz"),
    path("sections/<uuid:pk>/import/", import_questions, name="import-questions"),
]
