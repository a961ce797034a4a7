"""Which worker processes a machine runs: one for each GPU, or else one on the CPU."""

import os
import socket
import subprocess
from itertools import cycle

from quizgen.jobs.worker import NAME_VARIABLE
from quizgen.supervisor import PYTHON, Child


def worker_child(label: str, environment: dict[str, str] | None = None) -> Child:
    """The label must be unique on this machine."""
    name = f"{socket.gethostname()}-{label}"
    # The supervisor has run Django's checks, which would load every page's libraries into the worker.
    variables = {NAME_VARIABLE: name, "CELERY_SKIP_CHECKS": "1", **(environment or {})}
    return Child("worker", ["-m", "django", "worker", "--supervised", "--skip-checks"], variables)


def environments(processes: int | None = None) -> list[dict[str, str]]:
    """What sets each process apart."""
    if gpus := _gpus():
        # A process sees only its own GPU, so it takes no memory on the others.
        places = zip(range(processes or len(gpus)), cycle(gpus), strict=False)
        return [{"CUDA_VISIBLE_DEVICES": gpu, "QUIZGEN_DEVICE": "cuda"} for _, gpu in places]
    if not processes or processes == 1:
        return [{}]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return [{"OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS") or str(max(cores // processes, 1))}] * processes


def count_gpus() -> int:
    """Asked of another process, so that this one never starts CUDA."""
    program = "import torch; print(torch.cuda.device_count())"
    answer = subprocess.run([*PYTHON, "-c", program], stdout=subprocess.PIPE, text=True, check=True)
    return int(answer.stdout.split()[-1])


def _gpus() -> list[str]:
    if os.environ.get("QUIZGEN_DEVICE", "").strip().lower() not in ("", "auto", "cuda"):
        return []
    count = count_gpus()
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    return [gpu.strip() for gpu in visible.split(",")][:count] if visible else [str(gpu) for gpu in range(count)]
