"""Quizgen's migrations and then two more: a release in which questions have a hint, and one that does away with it."""

from pkgutil import iter_modules

from quizgen import migrations

__path__ += migrations.__path__
LAST_REAL = max(module.name for module in iter_modules(migrations.__path__))
