"""Why fewer questions came than were asked for, in a teacher's words."""

from collections import Counter

from ml.suggestions import Rejection

_REASONS = {
    Rejection.KEY_IN_DOUBT: "had a key that a second reading did not confirm",
    Rejection.GUESSABLE: "could be answered without reading the passage",
    Rejection.TOO_FEW_DISTRACTORS: "lacked three distractors that were surely wrong",
    Rejection.REPEATS: "repeated another question or gave it away",
    Rejection.MALFORMED: "did not read as a question",
}


def why_fewer(rejections: Counter[Rejection]) -> str:
    if not rejections:
        return "Nothing more was found to ask about in those skills."
    reasons = "; ".join(f"{count} {_REASONS[rejection]}" for rejection, count in rejections.most_common())
    return f"Drafts that were dropped: {reasons}."
