import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from quizgen import jobs
from quizgen.models import Job, Worker

pytestmark = pytest.mark.browser


def test_the_status_page(page, live_server, teacher, quiz, assert_accessible):
    teacher.is_staff = True
    teacher.save()
    section = quiz.sections.get()
    jobs.submit("questions", section, count=2)
    for question in section.questions.all():
        jobs.submit("distractors", section, question)
    while jobs.run_next():
        pass
    Job.objects.filter(question=question).update(state="failed", message="The worker ran out of memory.")
    jobs.suggest_for(question)
    versions = {"CHN": "1f0c2a9b, 9000 steps", "T5": "google/flan-t5-base"}
    Worker.objects.create(name="gpu-box-1", seen_at=timezone.now(), device="cuda", versions=versions)
    Worker.objects.create(name="spare-1", seen_at=timezone.now(), fault="The weights are damaged.")

    page.goto(live_server.url + reverse("status"))

    expect(page.get_by_role("row", name="gpu-box-1")).to_contain_text("google/flan-t5-base")
    expect(page.get_by_role("row", name="spare-1")).to_contain_text("The weights are damaged.")
    expect(page.get_by_role("listitem").filter(has_text="ran out of memory")).to_contain_text("1 job")
    assert_accessible(page)
