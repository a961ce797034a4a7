"""Why a student might pick a wrong option."""

from ml.asked import Asked
from ml.kinds import Kind
from ml.suggestions import Origin, Temptation
from ml.words import content_stems

SUPPORTED_SHARE = 0.5
TOPIC_WORDS = 4


def temptation(text: str, origin: Origin, asked: Asked) -> tuple[Temptation, int | None]:
    """The reason, and the sentence that the option draws on if there is one."""
    sentence, share = asked.support(text)
    if asked.kind is Kind.NEGATIVE:
        return Temptation.TRUE_IN_TEXT, sentence
    if asked.kind is Kind.MAIN_IDEA and not origin.edits_the_key:
        own = content_stems(text) & asked.index.frequency.keys()
        if own and own <= {stem for stem, _ in asked.index.frequency.most_common(TOPIC_WORDS)}:
            is_general = len(content_stems(text)) <= len(content_stems(asked.key))
            return Temptation.TOO_BROAD if is_general else Temptation.UNSUPPORTED, None
        if share >= SUPPORTED_SHARE:
            return Temptation.TOO_NARROW, sentence
    if origin.edits_the_key and asked.evidence:
        return Temptation.MISREADS_EVIDENCE, asked.centre
    if share < SUPPORTED_SHARE:
        return Temptation.UNSUPPORTED, None
    return Temptation.MISREADS_EVIDENCE if sentence in asked.evidence else Temptation.OTHER_SENTENCE, sentence
