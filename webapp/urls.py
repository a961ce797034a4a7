from django.contrib import admin
from django.urls import include, path

urlpatterns = [path("admin/", admin.site.urls), path("", include("quizgen.urls"))]

handler400 = "quizgen.views.errors.bad_request"
handler403 = "quizgen.views.errors.forbidden"
handler404 = "quizgen.views.errors.not_found"
handler500 = "quizgen.views.errors.server_error"
