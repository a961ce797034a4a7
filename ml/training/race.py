"""RACE as its authors publish it (RACE.tar.gz, or its folder) to the data format of this project."""

import json
import re
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

from tqdm import tqdm

from ml.errors import ModelError
from ml.evaluation import data
from ml.text.words import STOP_WORDS, words

SPLITS = ("train", "dev", "test")
MIN_PASSAGE_MENTIONS = 4
RUN_WORDS = 8
SEEN_SHARE = 0.2


def prepare(source: Path, out: Path) -> dict[Path, int]:
    """Write race-SPLIT.jsonl.gz for each split found, and return the number of passages in each."""
    splits: dict[str, list[dict[str, Any]]] = {split: [] for split in SPLITS}
    for name, content in tqdm(_files(source), desc="Reading RACE", unit=" passages"):
        splits[name.parts[-3]].append(_article(name, content))
    if not any(splits.values()):
        raise ModelError(f"{source} has no RACE files, which are named like train/high/1.txt.")
    seen = set().union(*(_runs(article["passage"]) for article in splits["train"]))
    for article in splits["dev"] + splits["test"]:
        runs = _runs(article["passage"])
        article["seen_in_train"] = len(runs & seen) > SEEN_SHARE * len(runs)
    written = {}
    for split, articles in splits.items():
        if articles:
            path = out / f"race-{split}.jsonl.gz"
            data.write_lines(path, sorted(articles, key=lambda article: article["id"]))
            written[path] = len(articles)
    return written


def paper_subset(passage: str, stem: str, distractors: list[str]) -> list[str]:
    """The filter behind the CHN paper's data: no blank but a final one, and a distractor tied to the passage."""
    if "_" in re.sub(r"_+\W*$", "", stem):
        return []
    mentions = Counter(word for word in words(passage) if word not in STOP_WORDS)
    return [text for text in distractors if sum(mentions[word] for word in words(text)) >= MIN_PASSAGE_MENTIONS]


def _files(source: Path) -> Iterator[tuple[PurePath, bytes]]:
    def is_race(name: PurePath) -> bool:
        return len(name.parts) > 2 and name.parts[-3] in SPLITS and name.suffix == ".txt" and name.name[0] != "."

    if source.is_dir():
        yield from ((path, path.read_bytes()) for path in source.resolve().rglob("*.txt") if is_race(path))
        return
    try:
        with tarfile.open(source) as archive:
            for member in archive:
                if member.isfile() and is_race(PurePath(member.name)) and (file := archive.extractfile(member)):
                    yield PurePath(member.name), file.read()
    except (OSError, EOFError, tarfile.TarError) as error:
        raise ModelError(f"{source} is neither a folder nor a readable tar archive.") from error


def _article(name: PurePath, content: bytes) -> dict[str, Any]:
    try:
        race = json.loads(content)
        identifier, passage = race["id"].removesuffix(".txt"), race["article"].strip()
        questions = []
        for number, (stem, options, letter) in enumerate(
            zip(race["questions"], race["options"], race["answers"], strict=True)
        ):
            distractors = [option.strip() for option in options]
            key = distractors.pop(list("ABCD").index(letter))
            questions.append(
                {
                    "id": f"{identifier}-{number}",
                    "stem": stem.strip(),
                    "key": key,
                    "distractors": distractors,
                    "paper_subset": paper_subset(passage, stem, distractors),
                }
            )
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError(f"{name} is not a RACE file: {error!r}") from error
    return {"id": identifier, "passage": passage, "questions": questions}


def _runs(passage: str) -> set[int]:
    own = words(passage)
    return {hash(tuple(own[start : start + RUN_WORDS])) for start in range(len(own) - RUN_WORDS + 1)}
