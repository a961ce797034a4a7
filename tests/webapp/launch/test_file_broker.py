import pytest
from kombu import Connection


@pytest.fixture
def queue(settings, tmp_path):
    settings.QUIZGEN_HOME = tmp_path
    with (
        Connection(transport="webapp.launch.file_broker:Transport") as connection,
        connection.SimpleQueue("jobs") as queue,
    ):
        yield queue


def test_messages_are_files_in_the_data_folder_and_arrive_in_order(queue, tmp_path):
    for number in range(3):
        queue.put(number)
    assert len(list((tmp_path / "broker/jobs").iterdir())) == queue.qsize() == 3
    assert [queue.get_nowait().payload for _ in range(2)] == [0, 1]
    assert (queue.clear(), queue.qsize()) == (1, 0)


def test_unfinished_and_damaged_files_are_passed_over(queue, tmp_path):
    (tmp_path / "broker/jobs/0.draft").write_text('{"bo')
    (tmp_path / "broker/jobs/0.json").touch()
    queue.put("whole")
    assert (queue.get_nowait().payload, queue.qsize()) == ("whole", 0)
