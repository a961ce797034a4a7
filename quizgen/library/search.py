"""Finding a teacher's quizzes and passages, a page at a time."""

from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, IntegerField, OuterRef, Prefetch, Q, QuerySet, Subquery

from quizgen.library.measures import search_words
from quizgen.models import Passage, Question, Quiz, Section, Tag

PAGE_SIZE = 20
ORDERS = {"recent": ("-updated_at", "id"), "title": ("search_text", "id")}

Row = TypeVar("Row", Quiz, Passage)


@dataclass(frozen=True)
class Search:
    text: str = ""
    tag: str = ""
    order: str = "recent"
    page: str = "1"


def find_quizzes(owner: User, search: Search) -> Page[Quiz]:
    """Each word must be in the title, a tag, a passage or a question."""
    quizzes = Quiz.objects.filter(owner=owner, trashed_at=None)
    for word, tags in _terms(owner, search):
        sections = Section.objects.filter(quiz=OuterRef("pk"))
        questions = Question.objects.filter(section__quiz=OuterRef("pk"), deleted_at=None)
        found = Q(search_text__contains=word)
        if tags:
            found |= _quiz_is_tagged(tags)
        found |= Exists(sections.filter(passage__search_text__contains=word))
        quizzes = quizzes.filter(found | Exists(questions.filter(stem__icontains=word)))
    if search.tag:
        quizzes = quizzes.filter(_quiz_is_tagged(_tag_ids(owner, search.tag)))
    return _page(quizzes, search, with_details(Quiz.objects.all()))


def find_passages(owner: User, search: Search) -> Page[Passage]:
    """Each word must be in the title, the source, a tag or the text."""
    passages = Passage.objects.filter(owner=owner, trashed_at=None)
    for word, tags in _terms(owner, search):
        passages = passages.filter(Q(search_text__contains=word) | Q(pk__in=_passages_tagged(tags)))
    if search.tag:
        passages = passages.filter(pk__in=_passages_tagged(_tag_ids(owner, search.tag)))
    uses = Section.objects.filter(quiz__trashed_at=None).select_related("quiz").order_by("created_at")
    details = Passage.objects.defer("text", "search_text").prefetch_related("tags", Prefetch("sections", uses))
    return _page(passages, search, details)


def with_details(quizzes: QuerySet[Quiz]) -> QuerySet[Quiz]:
    """What a row of a list shows, without the passages' text."""
    questions = Question.objects.filter(section__quiz=OuterRef("pk"), deleted_at=None).order_by()
    count = questions.values("section__quiz").annotate(count=Count("pk")).values("count")
    sections = Section.objects.select_related("passage").defer("passage__text", "passage__search_text")
    return quizzes.annotate(question_count=Subquery(count, IntegerField())).prefetch_related(
        "tags", Prefetch("sections", sections)
    )


def tags_in_use(owner: User) -> list[str]:
    on_quiz = Quiz.tags.through.objects.filter(tag=OuterRef("pk"), quiz__trashed_at=None)
    on_passage = Passage.tags.through.objects.filter(tag=OuterRef("pk"), passage__trashed_at=None)
    names = Tag.objects.filter(Exists(on_quiz) | Exists(on_passage), owner=owner).values_list("name", flat=True)
    return sorted(names, key=str.casefold)


def _terms(owner: User, search: Search) -> list[tuple[str, list[UUID]]]:
    """Each word searched for, with the tags that contain it."""
    # A search for "???" has no words, and must not list everything as a match.
    words = search_words(search.text) or search.text.split()
    if not words:
        return []
    tags = {pk: " ".join(search_words(name)) for pk, name in Tag.objects.filter(owner=owner).values_list("pk", "name")}
    return [(word, [pk for pk, name in tags.items() if word in name]) for word in words]


def _tag_ids(owner: User, name: str) -> list[UUID]:
    return list(Tag.objects.filter(owner=owner, name=name).values_list("pk", flat=True))


def _passages_tagged(tags: list[UUID]) -> QuerySet:
    return Passage.tags.through.objects.filter(tag__in=tags).values("passage")


def _quiz_is_tagged(tags: list[UUID]) -> Q:
    """A quiz also answers to its passages' tags."""
    own = Quiz.tags.through.objects.filter(tag__in=tags).values("quiz")
    return Q(pk__in=own) | Q(pk__in=Section.objects.filter(passage__in=_passages_tagged(tags)).values("quiz"))


def _page(matches: QuerySet[Row], search: Search, details: QuerySet[Row]) -> Page[Row]:
    ids = matches.order_by(*ORDERS[search.order]).values_list("pk", flat=True)
    # Counting and then slicing would search every text twice.
    page: Page = Paginator(list(ids) if search.text else ids, PAGE_SIZE).get_page(search.page)
    shown = list(page.object_list)
    rows = details.in_bulk(shown)
    page.object_list = [rows[pk] for pk in shown if pk in rows]
    return page
