import pytest

from quizgen.jobs import placement


@pytest.mark.parametrize(
    ("variables", "gpus", "processes", "expected"),
    [
        ({}, 2, None, ["0", "1"]),
        ({}, 2, 3, ["0", "1", "0"]),
        ({"CUDA_VISIBLE_DEVICES": "3, GPU-abc"}, 2, None, ["3", "GPU-abc"]),
        ({"QUIZGEN_DEVICE": "cuda:1"}, 2, None, [None]),
        ({"QUIZGEN_DEVICE": "cpu"}, 2, 2, [None, None]),
        ({}, 0, None, [None]),
    ],
)
def test_each_process_sees_one_gpu(monkeypatch, variables, gpus, processes, expected):
    monkeypatch.setattr(placement.os, "environ", variables)
    monkeypatch.setattr(placement, "count_gpus", lambda: gpus)
    assert [each.get("CUDA_VISIBLE_DEVICES") for each in placement.environments(processes)] == expected


def test_processes_on_the_cpu_share_its_cores(monkeypatch):
    monkeypatch.setattr(placement.os, "environ", {"QUIZGEN_DEVICE": "cpu"})
    monkeypatch.setattr(placement.os, "sched_getaffinity", lambda pid: range(8), raising=False)
    assert placement.environments(2) == [{"OMP_NUM_THREADS": "4"}] * 2
