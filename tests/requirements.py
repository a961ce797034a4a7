"""Writes requirements*.txt: what pyproject.toml names and everything that needs, at the installed versions.

python -m tests.requirements
"""

import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
RUNTIME = [Requirement(line) for line in PROJECT["project"]["dependencies"]]
DEVELOPMENT = [Requirement(line) for line in PROJECT["dependency-groups"]["dev"]]
# They differ from one build of torch to the next, and torch pins them itself.
_LEFT_TO_TORCH = ("cuda-", "nvidia-", "triton")
_HEADER = "# Written from pyproject.toml by `python -m tests.requirements`.\n"


def needed_by(requirements):
    """The names of these installed packages and of all that they need."""
    seen = set()
    waiting = list(requirements)
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        for extra in ("", *requirement.extras):
            if (name, extra) in seen or name.startswith(_LEFT_TO_TORCH):
                continue
            seen.add((name, extra))
            needs = (Requirement(line) for line in metadata.requires(name) or ())
            waiting += (need for need in needs if not need.marker or need.marker.evaluate({"extra": extra}))
    return {name for name, _ in seen}


def pins(file_name):
    lines = (ROOT / file_name).read_text(encoding="utf-8").splitlines()
    return dict(line.split("==") for line in lines if not line.startswith(("#", "-r ")))


def _lines(names):
    # Without a build tag such as +cpu, so that any build of that version fits.
    return "".join(f"{name}=={metadata.version(name).partition('+')[0]}\n" for name in sorted(names))


if __name__ == "__main__":
    runtime = needed_by(RUNTIME)
    (ROOT / "requirements.txt").write_text(_HEADER + _lines(runtime), encoding="utf-8")
    development = _lines(needed_by(DEVELOPMENT) - runtime)
    (ROOT / "requirements-dev.txt").write_text(f"{_HEADER}-r requirements.txt\n{development}", encoding="utf-8")
