"""Downloading the models, in a process of its own: converting one takes gigabytes that are never given back."""

import os
import subprocess
import sys
from contextlib import redirect_stdout

from django.conf import settings

from ml.backends import fetch
from ml.errors import ModelError
from ml.suggestions import Engine
from quizgen.supervisor import PYTHON, child_environment, when_asked_to_stop

OWN_PIPELINE = "ml.pipeline.Pipeline"
_CUT_SHORT = "The download was stopped before it finished. The machine may be short of memory."


def lacks_chat_model() -> bool:
    return settings.QUIZGEN_PIPELINE == OWN_PIPELINE and not fetch.chat_is_fetched()


def fetch_models(engine: Engine) -> None:
    """Waits for them. Progress goes to standard error."""
    # Another pipeline brings its own models.
    if settings.QUIZGEN_PIPELINE != OWN_PIPELINE:
        return
    command = [*PYTHON, "-m", __name__, engine]
    with subprocess.Popen(command, env=child_environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        reason = process.stdout.read().decode(errors="replace").strip() if process.stdout else ""
        if process.wait():
            raise ModelError(reason or _CUT_SHORT)


def _main(engine: Engine) -> int:
    """Standard output is for the reason of a failure."""
    when_asked_to_stop(lambda: os._exit(1))
    try:
        with redirect_stdout(sys.stderr):
            fetch.fetch_all()
            if engine == Engine.CHAT:
                fetch.fetch_chat()
    except ModelError as error:
        print(error)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(_main(Engine(sys.argv[1])))
