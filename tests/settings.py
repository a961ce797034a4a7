import atexit
import os
import shutil
import tempfile

if "QUIZGEN_TEST_HOME" not in os.environ:
    os.environ["QUIZGEN_TEST_HOME"] = os.environ["QUIZGEN_HOME"] = tempfile.mkdtemp(prefix="quizgen-test-")
    atexit.register(shutil.rmtree, os.environ["QUIZGEN_HOME"], ignore_errors=True)

from webapp.settings import *  # noqa: F403

QUIZGEN_PIPELINE = "tests.fakes.FakePipeline"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
