import json
import tarfile

import pytest

from ml.__main__ import main
from ml.evaluation import data
from ml.training.race import paper_subset

STORY = "Owls hunt mice. Owls sleep by day. Mice fear owls, and mice hide in the long grass all night."


@pytest.fixture
def race(tmp_path):
    for split, name, article in (("train", "1", STORY), ("dev", "2", STORY), ("dev", "3", "Something else.")):
        path = tmp_path / "RACE" / split / "high" / f"{name}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        options = [["owls fear mice", "it is day", "owls hunt them", "of rain"]]
        fields = {"questions": ["Mice hide because _ ."], "options": options, "answers": ["C"]}
        path.write_text(json.dumps({"id": f"high{name}.txt", "article": article, **fields}))
    return tmp_path / "RACE"


@pytest.mark.parametrize("packed", [False, True])
def test_prepare(race, tmp_path, packed):
    if packed:
        with tarfile.open(tmp_path / "RACE.tar.gz", "w:gz") as archive:
            archive.add(race, "RACE")
    main(["prepare", str(tmp_path / "RACE.tar.gz" if packed else race), "--out", str(tmp_path / "out")])
    seen, unseen = data.read_articles(tmp_path / "out" / "race-dev.jsonl.gz")
    distractors = ["owls fear mice", "it is day", "of rain"]
    assert seen.questions == [
        data.Item("high2-0", "Mice hide because _ .", "owls hunt them", distractors, distractors[:1])
    ]
    assert (seen.seen_in_train, unseen.seen_in_train) == (True, False)


def test_a_blank_in_the_middle_is_outside_the_paper_subset():
    assert paper_subset(STORY, "Owls hunt _ at night.", ["owls and mice"]) == []


def test_a_broken_file_is_named(race, tmp_path):
    (race / "dev" / "high" / "3.txt").write_text("{}")
    with pytest.raises(SystemExit, match=r"3\.txt is not a RACE file"):
        main(["prepare", str(race), "--out", str(tmp_path / "out")])
