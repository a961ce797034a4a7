import os
import sys
from pathlib import Path

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")

_import_path = list(sys.path)
app = Celery("quizgen")
# Celery puts the working folder first, where a user's own ml/ or csv.py would be imported instead of ours.
sys.path[:] = [*_import_path, str(Path(__file__).resolve().parent.parent)]

app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
