from django.urls import path

from quizgen.views import exports

urlpatterns = [
    path("quizzes/<uuid:pk>/export/", exports.export_quiz, name="export"),
    path("quizzes/<uuid:pk>/export/page-<int:number>.png", exports.export_page, name="export-page"),
    path("export/", exports.export_library, name="export-library"),
]
