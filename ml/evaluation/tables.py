"""Markdown tables of figures for files of predictions."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import mean

from ml.errors import ModelError
from ml.evaluation import data, distractors, evidence
from ml.evaluation.evidence import Case

RANKS = ("1st", "2nd", "3rd")
Rows = Mapping[str, Mapping[str, float | str]]


def markdown(heading: str, rows: Rows) -> str:
    columns = list(next(iter(rows.values())))
    lines = [[heading, *columns], ["---"] * (len(columns) + 1)]
    lines += [[name, *(_cell(row[column]) for column in columns)] for name, row in rows.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def cases_of(articles: Sequence[data.Article], predictions: Path) -> list[Case]:
    by_id = {prediction["id"]: prediction for prediction in data.read_lines(predictions)}
    return [(a.passage, item, by_id[item.id]) for a in articles for item in a.questions if item.id in by_id]


def report(task: str, articles: Sequence[data.Article], files: Sequence[Path]) -> str:
    try:
        systems = {path.name.split(".")[0]: cases_of(articles, path) for path in files}
        if empty := [name for name, cases in systems.items() if not cases]:
            raise ModelError(f"No prediction in {empty[0]} has the id of a question in the data.")
        return TASKS[task](systems)
    except (KeyError, TypeError) as error:
        raise ModelError(f"These are not {task} predictions: missing or wrong {error}") from error


def _distractor_tables(systems: dict[str, list[Case]]) -> str:
    first = next(iter(systems.values()))
    scored = {f"{name}, {RANKS[r]}": distractors.pairs(cases, r) for name, cases in systems.items() for r in range(3)}
    scored["copying the key"] = [(item.key, item.references) for _, item, _ in first if item.references]
    if not all(scored.values()):
        raise ModelError("None of these questions has reference distractors.")
    overlap = {name: {"questions": len(pairs), **distractors.overlap_figures(pairs)} for name, pairs in scored.items()}
    sets = {name: distractors.set_figures(cases) for name, cases in systems.items()}
    return f"{markdown('Distractor', overlap)}\n\n{markdown('Sets of three, %', sets)}\n\n{distractors.SIGNATURE}"


def _evidence_table(systems: dict[str, list[Case]]) -> str:
    marked = {name: [case for case in cases if case[1].evidence] for name, cases in systems.items()}
    if not all(marked.values()):
        raise ModelError("None of these questions has marked evidence.")
    return markdown("Ranker", {name: evidence.figures(cases) for name, cases in marked.items()})


def _check_table(systems: dict[str, list[Case]]) -> str:
    rows = {}
    for name, cases in systems.items():
        right = [option in made["maybe_correct"] for _, item, made in cases for option in item.also_correct]
        wrong = [option in made["maybe_correct"] for _, item, made in cases for option in item.distractors]
        rows[name] = {"questions": len(cases), "right caught": percent(right), "wrong flagged": percent(wrong)}
    return markdown("Checker, %", rows)


def _keys_table(systems: dict[str, list[Case]]) -> str:
    def noted(cases: list[Case]) -> dict[str, float | str]:
        return {
            f"{key} keys noted": percent([made[f"{key}_noted"] for *_, made in cases]) for key in ("planted", "right")
        }

    return markdown(
        "Key check, %", {name: {"questions": len(cases), **noted(cases)} for name, cases in systems.items()}
    )


def percent(values: list[bool]) -> float | str:
    return 100.0 * mean(values) if values else "none"


def _cell(value: float | str) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)


TASKS: dict[str, Callable[[dict[str, list[Case]]], str]] = {
    "distractors": _distractor_tables,
    "evidence": _evidence_table,
    "check": _check_table,
    "keys": _keys_table,
}
