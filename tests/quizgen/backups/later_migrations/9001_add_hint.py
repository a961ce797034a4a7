from django.db import migrations, models

from tests.quizgen.backups.later_migrations import LAST_REAL


class Migration(migrations.Migration):
    dependencies = (("quizgen", LAST_REAL),)
    operations = (migrations.AddField("question", "hint", models.TextField(default="")),)
