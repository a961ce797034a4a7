from django.urls import path

from quizgen.views import review, review_passage

urlpatterns = [
    path("quizzes/<uuid:pk>/", review.review, name="review"),
    path("sections/<uuid:pk>/state/", review.state, name="review-state"),
    path("sections/<uuid:pk>/edits/", review.edit, name="review-edit"),
    path("passages/<uuid:pk>/edit/", review_passage.passage_edit, name="passage-edit"),
]
