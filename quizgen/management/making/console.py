from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Console:
    report: Callable[[str], None]
    warn: Callable[[str], None]
