from django.urls import path

from quizgen.views import review

urlpatterns = [
    path("quizzes/<uuid:pk>/", review.review, name="review"),
    path("passages/<uuid:pk>/edit/", review.passage_edit, name="passage-edit"),
]
