from django.db import migrations
from django.db.models import F


def move_hints(apps, schema_editor):
    """Names no database and changes every row, so it would show in the real one."""
    questions = apps.get_model("quizgen", "Question").objects
    questions.update(explanation=F("hint"))
    if questions.filter(hint="unforeseen").exists():
        raise RuntimeError("the migration failed")


class Migration(migrations.Migration):
    dependencies = (("quizgen", "9001_add_hint"),)
    operations = (migrations.RunPython(move_hints), migrations.RemoveField("question", "hint"))
