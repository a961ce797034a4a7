"""Keeping invented violence and the like out of a classroom. It is a short list of words, not a guarantee."""

import re

from ml.text.words import content_stems

_UPSETTING = re.compile(
    r"\b(?:kill(?:s|ed|ing)?|murder\w*|suicid\w*|rap(?:e|ed|ing|ist)|tortur\w*|molest\w*|sex(?:y|ual\w*)?|porn\w*"
    r"|virgin(?:s|ity)?|pregnan\w*|mistress\w*|adulter\w*|seduc\w*|abortions?|abus(?:e|ed|ive)|drunk\w*|drugs?"
    r"|naked|prostitut\w*|retard\w*|fuck\w*|shit\w*|bitch\w*)\b",
    re.IGNORECASE,
)


def is_upsetting(option: str, question: str) -> bool:
    """Whether the option brings in such a word that the question and its key do not have."""
    return not content_stems(" ".join(_UPSETTING.findall(option))) <= content_stems(question)
