import uuid
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from quizgen.quiz.measures import language


def describe_earlier_rows(apps: Any, schema_editor: Any) -> None:
    passages, offers = (
        apps.get_model("quizgen", name).objects.using(schema_editor.connection.alias)
        for name in ("Passage", "SuggestedQuestion")
    )
    found = {pk: language(text) for pk, text in passages.values_list("pk", "text").iterator()}
    for pk, code in found.items():
        if code != "en":
            passages.filter(pk=pk).update(language=code)
    if settings.QUIZGEN_PIPELINE == "ml.pipeline.Pipeline":
        offers.update(engine="light")


class Migration(migrations.Migration):
    dependencies = [
        ("quizgen", "0002_facts_on_the_question"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="engine",
            field=models.CharField(default="light", max_length=10),
        ),
        migrations.AddField(
            model_name="passage",
            name="language",
            field=models.CharField(default="en", editable=False, max_length=10),
        ),
        migrations.AddField(
            model_name="question",
            name="explained_key",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="question",
            name="key_check_subject",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="question",
            name="key_doubt",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="question",
            name="skill",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="question",
            name="written_by",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="quiz",
            name="level",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="suggestedquestion",
            name="engine",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="suggestedquestion",
            name="explanation",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="suggestedquestion",
            name="model_name",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="suggestedquestion",
            name="skill",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="model_name",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="why_wrong",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="worker",
            name="chat_fault",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="worker",
            name="chat_host",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="worker",
            name="chat_model",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="worker",
            name="chat_state",
            field=models.CharField(
                blank=True,
                choices=[
                    ("ready", "Ready"),
                    ("absent", "Absent"),
                    ("fetching", "Fetching"),
                    ("failed", "Failed"),
                    ("no_choice", "No Choice"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("evidence", "Evidence"),
                    ("distractors", "Distractors"),
                    ("check", "Check"),
                    ("key", "Key"),
                    ("key_check", "Key check"),
                    ("questions", "Questions"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Preferences",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("engine", models.CharField(max_length=10)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("owner",), name="one_set_of_preferences_a_teacher")],
            },
        ),
        migrations.RunPython(describe_earlier_rows, migrations.RunPython.noop),
    ]
