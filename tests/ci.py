"""The pytest plugin that .ci/run loads: a skip fails the run, and --database-only picks the tests to repeat."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="run only the tests that use the database")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--database-only"):
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which is a failure in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _uses_database(item):
    return bool(item.get_closest_marker("django_db") or {"db", "transactional_db"}.intersection(item.fixturenames))
