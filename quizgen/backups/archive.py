"""A backup is a zip file of a manifest and one JSON line for each row, so any database can read any other's."""

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, User
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from quizgen.errors import InputError
from quizgen.models import Invitation
from quizgen.models.owned import Owned

APP = "quizgen"
FORMAT = "quizgen-backup-1"
MANIFEST = "manifest.json"
ROWS = "rows.jsonl"
# In the order they are restored: a group is found by its name, and a user by theirs.
ACCOUNT_MODELS: tuple[type[Model], ...] = (Group, User, Invitation, LogEntry)


def owned_models() -> list[type[Owned]]:
    return [model for model in apps.get_models() if issubclass(model, Owned)]


def schema() -> str:
    """The name of the last migration, which the database must have."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if executor.migration_plan(graph.leaf_nodes()):
        raise InputError("The database is not set up for this version of Quizgen. Run the migrate command first.")
    return graph.leaf_nodes(APP)[0][1]


def known_schemas() -> list[str]:
    """This release's and the earlier ones'."""
    return [name for app, name in MigrationLoader(None).graph.nodes if app == APP]
