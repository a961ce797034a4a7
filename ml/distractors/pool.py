"""One question's candidates, from raw text to the set that the teacher sees."""

from collections.abc import Mapping
from dataclasses import dataclass

from torch import Tensor

from ml import forms
from ml.checker import DROP_ABOVE, WARN_ABOVE, Asked
from ml.distractors.appeal import appeal
from ml.encoder import SentenceEncoder
from ml.suggestions import Candidate, DistractorRequest, Source, Temptation
from ml.words import content_stems

FEWEST_SHOWN, MOST_SHOWN = 6, 8
PLACES_FOR_CHN = 2
FLUENCY_WEIGHT = 0.5
# Log odds of being right. Checking goes on, within a budget, until enough candidates are below this.
SAFELY_WRONG = -1.5
MOST_CHECKS = 14
PARAPHRASE_COSINE = 0.92
SUPPORTED_SHARE = 0.5


@dataclass(eq=False)
class Entry:
    text: str
    source: Source
    vector: Tensor
    appeal: float
    rightness: float | None = None

    @property
    def merit(self) -> float:
        """Appeal, less the more the checker leans towards "right". Past the warning it loses to any other."""
        rightness = self.rightness or 0.0
        return self.appeal - 0.8 * max(0.0, rightness - SAFELY_WRONG) - 10 * (rightness > WARN_ABOVE)


class Pool:
    def __init__(self, request: DistractorRequest, asked: Asked, encoder: SentenceEncoder) -> None:
        self.request = request
        self.asked = asked
        self.encoder = encoder
        self.key_vector, *self.kept_vectors = encoder.vectors([request.key, *request.kept])
        self.entries: list[Entry] = []

    @property
    def seen(self) -> list[str]:
        return [*self.request.kept, *self.request.exclude, *(entry.text for entry in self.entries)]

    @property
    def passed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.rightness is not None and entry.rightness <= DROP_ABOVE]

    @property
    def is_full(self) -> bool:
        unflagged = sum((entry.rightness or 0.0) <= WARN_ABOVE for entry in self.passed)
        return len(self.passed) >= FEWEST_SHOWN and unflagged >= self.request.choose

    def add(self, written: Mapping[str, float], source: Source) -> None:
        """Take in raw texts, each with its model's mean log probability."""
        key, stem = self.request.key, self.request.stem
        fresh: dict[str, float] = {}
        for raw, likelihood in written.items():
            text = forms.match_key(raw, key, stem, self.request.passage)
            if forms.well_formed(text) and not any(forms.same_option(text, o) for o in (key, *self.seen, *fresh)):
                fresh[text] = likelihood
        texts = list(fresh)
        for text, embedded in zip(texts, self.encoder.embed(texts), strict=True):
            like_key = float(embedded.vector @ self.key_vector)
            if source is Source.EDIT or not _restates(text, key, like_key):
                like_passage = float((self.asked.index.vectors @ embedded.vector).max())
                score = appeal(text, source, stem, key, like_key, like_passage) + FLUENCY_WEIGHT * fresh[text]
                self.entries.append(Entry(text, source, embedded.vector, score))

    def next_to_check(self) -> list[Entry]:
        """Checking is the slow step, so it takes the most appealing few at a time."""
        checked = sum(entry.rightness is not None for entry in self.entries)
        safe = sum(e.source is not Source.CHN and (e.rightness or 0.0) < SAFELY_WRONG for e in self.passed)
        if self.is_full and (safe >= self.request.choose or checked >= MOST_CHECKS):
            return []
        unchecked = sorted((entry for entry in self.entries if entry.rightness is None), key=lambda e: -e.appeal)
        chn_places = PLACES_FOR_CHN - sum(entry.source is Source.CHN for entry in self.passed)
        from_chn = [entry for entry in unchecked if entry.source is Source.CHN][: max(0, chn_places)]
        return list(dict.fromkeys(from_chn + unchecked))[: max(MOST_SHOWN - len(self.passed), 3)]

    def candidates(self) -> list[Candidate]:
        remaining = self.passed
        ordered: list[Entry] = []
        while remaining and len(ordered) < MOST_SHOWN:
            # The last place goes to a source that has none yet.
            shown = {entry.source for entry in ordered}
            unshown = [entry for entry in remaining if entry.source not in shown and len(ordered) == MOST_SHOWN - 1]
            best = max(unshown or remaining, key=lambda entry: self._worth(entry, ordered))
            remaining.remove(best)
            ordered.append(best)
        return [self._candidate(entry, place < self.request.choose) for place, entry in enumerate(ordered)]

    def _worth(self, entry: Entry, before: list[Entry]) -> float:
        """Merit as the next member of a set: unlike the others, and not leaving the key the longest."""
        # Edits differ by one word and are meant to be alike.
        rivals = [other.vector for other in before if not entry.source is other.source is Source.EDIT]
        likeness = max((float(entry.vector @ vector) for vector in (*rivals, *self.kept_vectors)), default=0.0)
        longest = max(map(len, (*self.request.kept, *(other.text for other in before))), default=0)
        return entry.merit - 3 * max(0.0, likeness - 0.6) + 0.3 * (longest < len(self.request.key) <= len(entry.text))

    def _candidate(self, entry: Entry, chosen: bool) -> Candidate:
        sentence, share = self.asked.support(entry.text)
        maybe_correct = (entry.rightness or 0.0) > WARN_ABOVE
        temptation = Temptation.MISREADS_EVIDENCE if sentence in self.asked.evidence else Temptation.OTHER_SENTENCE
        if share < SUPPORTED_SHARE:
            temptation = Temptation.UNSUPPORTED
        span = self.asked.index.spans[sentence] if maybe_correct or share >= SUPPORTED_SHARE else None
        return Candidate(entry.text, entry.source, chosen, temptation, span, maybe_correct)


def _restates(text: str, key: str, like_key: float) -> bool:
    """The key reworded, or with words only added or only taken away."""
    if forms.is_negated(text) != forms.is_negated(key):
        return False
    own, keys = content_stems(text), content_stems(key)
    return like_key > PARAPHRASE_COSINE or (bool(own and keys) and (own <= keys or keys <= own))
