import pytest

from ml.evaluation import data

QUESTIONS = [
    {"stem": "Tom went home because _ .", "key": "he was tired", "distractors": ["he was hungry", "it was raining"]},
    {"stem": "What did Zorblat find?", "key": "A red kite.", "distractors": ["A blue ball.", "Tom's old shoe."]},
]
PASSAGE = "Tom was tired, so he went home. On the way Zorblat found a red kite. It was raining on the old park."


@pytest.fixture
def tiny_data(tmp_path):
    path = tmp_path / "tiny.jsonl.gz"
    articles = [
        {"id": f"p{n}", "passage": PASSAGE, "questions": [{"id": f"p{n}-{i}", **q} for i, q in enumerate(QUESTIONS)]}
        for n in range(4)
    ]
    data.write_lines(path, articles)
    return path


@pytest.fixture(scope="session")
def pipeline():
    from ml.pipeline import Pipeline

    return Pipeline()
