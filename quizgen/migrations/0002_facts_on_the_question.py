"""A suggested key, and what the evidence was found for, move from job rows, which get purged, to the question."""

import hashlib
from typing import Any

from django.db import migrations, models


def copy_from_jobs(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    questions, jobs, offers = (
        apps.get_model("quizgen", name).objects.using(database) for name in ("Question", "Job", "SuggestedQuestion")
    )
    # Oldest first, so that the latest result wins. An accepted question came with its evidence.
    facts: dict[Any, dict[str, str]] = {}
    accepted = offers.exclude(question=None).order_by("created_at")
    for question, stem, key, revision in accepted.values_list("question", "stem", "key", "passage_revision"):
        basis = hashlib.sha256(f"{stem}\0{key}".encode()).hexdigest()[:16]
        facts[question] = {"evidence_subject": f"{basis}-{revision}"}
    done = jobs.filter(state="done", kind__in=("evidence", "key")).order_by("created_at")
    for question, kind, basis, revision, message in done.values_list(
        "question", "kind", "basis", "passage_revision", "message"
    ):
        subject = f"{basis}-{revision}"
        found = (
            {"suggested_key": message, "suggested_key_subject": subject}
            if kind == "key"
            else {"evidence_subject": subject}
        )
        facts.setdefault(question, {}).update(found)
    for question, fields in facts.items():
        questions.filter(pk=question).update(**fields)


class Migration(migrations.Migration):
    dependencies = [("quizgen", "0001_initial")]

    operations = [
        migrations.AddField("question", "evidence_subject", models.CharField(blank=True, max_length=32)),
        migrations.AddField("question", "suggested_key_subject", models.CharField(blank=True, max_length=32)),
        migrations.AddField("question", "suggested_key", models.TextField(blank=True)),
        migrations.RunPython(copy_from_jobs, migrations.RunPython.noop),
    ]
