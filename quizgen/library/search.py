"""Finding a teacher's quizzes and passages, a page at a time."""

from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, Exists, IntegerField, OuterRef, Prefetch, Q, QuerySet, Subquery, When
from django.db.models.functions import Lower

from quizgen.models import Passage, Question, Quiz, Section, Tag
from quizgen.quiz.measures import searchable

PAGE_SIZE = 20

Row = TypeVar("Row", Quiz, Passage)


@dataclass(frozen=True)
class Search:
    text: str = ""
    tag: str = ""
    order: str = "recent"
    page: str = "1"


@dataclass(frozen=True)
class _Term:
    needle: str
    tags: list[UUID]  # those whose name has the word

    def is_in(self, field: str) -> Q:
        word = self.needle.strip()
        starts_a_word = Q(**{f"{field}__icontains": self.needle}) | Q(**{f"{field}__istartswith": word})
        # The plain word is tried first: SQLite stops to compare at every space for a pattern that starts with one.
        return Q(**{f"{field}__icontains": word}) & starts_a_word


def find_quizzes(owner: User, search: Search) -> Page[Quiz]:
    """Every word must be in the title, a tag or a passage, or else all of them in one question."""
    quizzes = Quiz.objects.filter(owner=owner, trashed_at=None)
    in_title, in_quiz, in_stem = Q(), Q(), Q()
    for term in _terms(owner, search):
        in_passage = Section.objects.filter(term.is_in("passage__search_text"), quiz=OuterRef("pk"))
        tagged = _quiz_is_tagged(term.tags) if term.tags else Q()
        in_title &= term.is_in("search_text")
        in_quiz &= term.is_in("search_text") | tagged | Q(Exists(in_passage))
        in_stem &= term.is_in("stem")
    if search.text:
        asking = Question.objects.filter(in_stem, owner=owner, deleted_at=None).values("section__quiz")
        quizzes = quizzes.filter(in_quiz | Q(pk__in=asking))
    if search.tag:
        quizzes = quizzes.filter(_quiz_is_tagged(_tag_ids(owner, search.tag)))
    return _page(quizzes, in_title, search, with_details(Quiz.objects.all()))


def find_passages(owner: User, search: Search) -> Page[Passage]:
    """Every word must be in the title, the source, a tag or the text."""
    passages, in_title = Passage.objects.filter(owner=owner, trashed_at=None), Q()
    for term in _terms(owner, search):
        in_title &= term.is_in("title")
        passages = passages.filter(term.is_in("search_text") | Q(pk__in=_passages_tagged(term.tags)))
    if search.tag:
        passages = passages.filter(pk__in=_passages_tagged(_tag_ids(owner, search.tag)))
    uses = Section.objects.filter(quiz__trashed_at=None).select_related("quiz").order_by("created_at")
    details = Passage.objects.defer("text", "search_text").prefetch_related("tags", Prefetch("sections", uses))
    return _page(passages, in_title, search, details)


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


def _terms(owner: User, search: Search) -> list[_Term]:
    # A search for "???" has no words, and must not list everything as a match.
    words = searchable(search.text).split() or search.text.split()
    if not words:
        return []
    tags = {pk: f" {searchable(name)}" for pk, name in Tag.objects.filter(owner=owner).values_list("pk", "name")}
    # "art" finds "artist" but not "start". Scripts that put no spaces between words are matched anywhere.
    needles = [f" {word}" if word.isascii() else word for word in words]
    return [_Term(needle, [pk for pk, name in tags.items() if needle in name]) for needle in needles]


def _tag_ids(owner: User, name: str) -> list[UUID]:
    return list(Tag.objects.filter(owner=owner, name=name).values_list("pk", flat=True))


def _passages_tagged(tags: list[UUID]) -> QuerySet:
    return Passage.tags.through.objects.filter(tag__in=tags).values("passage")


def _quiz_is_tagged(tags: list[UUID]) -> Q:
    """A quiz also answers to its passages' tags."""
    own = Quiz.tags.through.objects.filter(tag__in=tags).values("quiz")
    return Q(pk__in=own) | Q(pk__in=Section.objects.filter(passage__in=_passages_tagged(tags)).values("quiz"))


def _page(matches: QuerySet[Row], in_title: Q, search: Search, details: QuerySet[Row]) -> Page[Row]:
    titles_first = [Case(When(in_title, then=0), default=1)] if in_title else []
    order = Lower("title") if search.order == "title" else "-updated_at"
    ids = matches.order_by(*titles_first, order, "id").values_list("pk", flat=True)
    # Counting and then slicing would search every text twice.
    page: Page = Paginator(list(ids) if search.text else ids, PAGE_SIZE).get_page(search.page)
    shown = list(page.object_list)
    rows = details.in_bulk(shown)
    page.object_list = [rows[pk] for pk in shown if pk in rows]
    return page
