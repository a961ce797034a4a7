from django.urls import path

from quizgen.views import sign_in

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-in/<str:token>/", sign_in.local_sign_in, name="local-sign-in"),
]
