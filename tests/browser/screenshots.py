"""Retakes docs/images/ from the real app and models: python -m tests.browser.screenshots"""

import shutil

from playwright.sync_api import expect, sync_playwright

from benchmarks.harness.processes import ROOT, running_app
from tests.browser.review_page import button, saved, wait_for_the_models

IMAGES = ROOT / "docs/images"
# Its evidence is mid-passage, and so in view wherever the passage has scrolled.
STEM = "How does glucose protect the wood frog?"
KEY = "It keeps its cells from freezing."


def take(page):
    page.get_by_role("button", name="The Frog That Freezes").click()
    button(page, "Write a question").click()
    page.keyboard.type(f"{STEM}\n{KEY}\n")
    wait_for_the_models(page)

    page.locator(".open .toggle").click()
    page.get_by_label("How many questions to suggest").fill("4")
    button(page, "Suggest questions").click()
    wait_for_the_models(page)
    button(page, "Coverage").click()
    page.locator(".sentence", has_text="remarkable defence").click()
    expect(button(page, "Ask about this sentence")).to_be_visible()
    page.get_by_text("Skills and level", exact=True).dispatch_event("click")
    shoot(page, "suggestions")
    page.get_by_text("Skills and level", exact=True).dispatch_event("click")

    button(page, "Coverage").click()
    page.evaluate("getSelection().removeAllRanges()")
    page.locator("[data-action=accept-all], [data-action=accept]").first.click()
    button(page, "Close message").click()
    page.locator(".toggle").first.click()
    expect(page.locator(".question.open")).to_be_visible()
    saved(page)
    page.evaluate("scrollTo(0, 0); document.activeElement.blur()")
    page.locator(".open [data-draws-on]").first.hover()
    shoot(page, "review", stay=True)

    page.get_by_role("link", name="Export").click()
    page.wait_for_function("() => document.querySelector('.export-pages img')?.naturalWidth")
    shoot(page, "export")


def shoot(page, name, stay=False):
    if not stay:
        page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
    print(f"docs/images/{name}.png")


def main():
    IMAGES.mkdir(exist_ok=True)
    expect.set_options(timeout=60_000)
    with running_app() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860}, reduced_motion="reduce")
        page.set_default_timeout(60_000)
        page.goto(link)
        take(page)


if __name__ == "__main__":
    main()
