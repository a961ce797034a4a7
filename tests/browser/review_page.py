"""What the review page's tests share."""

from playwright.sync_api import expect

from quizgen import jobs
from quizgen.models import Question, Worker


def run_jobs():
    while jobs.run_next():
        pass


def pretend_a_worker_is_alive():
    Worker.objects.create(name="test", seen_at="2999-01-01T00:00Z")


def questions():
    return list(Question.objects.filter(deleted_at=None))


def option_texts(question):
    return [option.text for option in question.options.all()]


def show(page, quiz):
    page.goto(quiz.get_absolute_url())
    expect(page.locator("#review")).not_to_have_attribute("inert", "")
    return page


def field(page, name):
    return page.locator(".question.open").get_by_label(name, exact=True)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved")


def highlighted(page):
    return page.locator(".sentence[aria-pressed=true]")
