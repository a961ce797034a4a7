from django.urls import path

from quizgen.views import library, library_passage, library_preview, library_quiz, library_sharing, library_trash

urlpatterns = [
    path("", library.quizzes, name="library"),
    path("samples/<slug:name>/", library.open_sample, name="open-sample"),
    path("quizzes/<uuid:pk>/samples/<slug:name>/", library.open_sample, name="add-sample"),
    path("quizzes/<uuid:pk>/settings/", library_quiz.quiz_settings, name="quiz-settings"),
    path("quizzes/<uuid:pk>/preview/", library_preview.preview, name="preview"),
    path("quizzes/<uuid:pk>/duplicate/", library_quiz.duplicate, name="quiz-duplicate"),
    path("quizzes/<uuid:pk>/passages/", library_quiz.choose_passage, name="add-stored-passage"),
    path("quizzes/<uuid:pk>/passages/<uuid:passage_pk>/", library_quiz.reuse_passage, name="reuse-passage"),
    path("sections/<uuid:pk>/up/", library_quiz.move_section, {"places": -1}, name="section-up"),
    path("sections/<uuid:pk>/down/", library_quiz.move_section, {"places": 1}, name="section-down"),
    path("sections/<uuid:pk>/remove/", library_quiz.remove_section, name="section-remove"),
    path("sections/<uuid:pk>/separate/", library_quiz.separate_passage, name="section-separate"),
    path("passages/", library.passages, name="passages"),
    path("passages/<uuid:pk>/", library_passage.passage_details, name="passage"),
    path("passages/<uuid:pk>/quiz/", library_passage.start_quiz, name="passage-start-quiz"),
    path("quizzes/<uuid:pk>/share/", library_sharing.share, name="quiz-share"),
    path("quizzes/<uuid:pk>/revoke/", library_sharing.revoke, name="quiz-revoke"),
    path("shared/<uuid:token>/", library_sharing.shared_quiz, name="shared-quiz"),
    path("trash/", library_trash.contents, name="trash"),
    path("trash/empty/", library_trash.empty, name="trash-empty"),
    path("quizzes/<uuid:pk>/trash/", library_trash.trash_quiz, name="quiz-trash"),
    path("quizzes/<uuid:pk>/restore/", library_trash.restore_quiz, name="quiz-restore"),
    path("quizzes/<uuid:pk>/delete/", library_trash.delete, {"is_quiz": True}, name="quiz-delete"),
    path("passages/<uuid:pk>/trash/", library_trash.trash_passage, name="passage-trash"),
    path("passages/<uuid:pk>/restore/", library_trash.restore_passage, name="passage-restore"),
    path("passages/<uuid:pk>/delete/", library_trash.delete, {"is_quiz": False}, name="passage-delete"),
]
