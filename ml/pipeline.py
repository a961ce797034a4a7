"""Everything that the app asks of the models. Each model loads once, on first use."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from ml import checker, pretrained, questions, weights_files
from ml.checker import Asked
from ml.chn.generator import Generator
from ml.device import choose_device
from ml.distractors.pool import Pool
from ml.distractors.suggest import fill
from ml.encoder import SentenceEncoder
from ml.errors import ModelError
from ml.evidence.index import PassageIndex
from ml.evidence.ranker import Ranker
from ml.suggestions import Candidate, DistractorRequest, Evidence, Verdict, WrittenQuestion
from ml.t5.conversion import reader_folder, writer_folder
from ml.t5.engine import T5
from ml.text import Span

PASSAGES_KEPT = 4
DRAFTS_TRIED = 4
SPARE_ROUNDS = 3
TRAINED = {"chn": "CHN", "writer": "Writer", "s2s": "S2S"}
# The checker's log odds that a written key must reach.
SURE_OF_KEY = 1.0


class Pipeline:
    def __init__(self) -> None:
        self._device = choose_device()
        self.device = str(self._device)
        self.index = lru_cache(PASSAGES_KEPT)(lambda passage: PassageIndex(passage, self.encoder))

    @cached_property
    def encoder(self) -> SentenceEncoder:
        return SentenceEncoder(self._device)

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self.encoder)

    @cached_property
    def chn(self) -> Generator:
        return Generator(self._device)

    @cached_property
    def writer(self) -> T5:
        return T5(writer_folder(), self._device)

    @cached_property
    def reader(self) -> T5:
        return T5(reader_folder(), self._device)

    def warm_up(self) -> None:
        """Load every model now, so that the first job does not wait and a fault shows at once."""
        self.evidence("The kettle is on.", "What is on?", "The kettle.")
        _ = self.chn, self.writer, self.reader

    def versions(self) -> dict[str, str]:
        records = {name: weights_files.read_record(weights_files.find(name), name) for name in TRAINED}
        trained = {TRAINED[name]: f"{saved['sha256'][:8]}, {saved['steps']} steps" for name, saved in records.items()}
        return {**trained, "Reader": pretrained.t5_name(), "Sentence encoder": pretrained.SENTENCE_ENCODER}

    def evidence(self, passage: str, stem: str, key: str) -> Evidence:
        return self.ranker.rank(self.index(passage), stem, key)

    def distractors(self, request: DistractorRequest) -> list[Candidate]:
        """Candidates, best first, with the first `request.choose` marked as chosen."""
        return self.distractors_batch([request])[0]

    def distractors_batch(self, requests: Sequence[DistractorRequest]) -> list[list[Candidate]]:
        pools = [Pool(r, self._asked(r.passage, r.stem, r.key, r.evidence), self.encoder) for r in requests]
        fill(pools, self.chn, self.writer, self.reader)
        return [pool.candidates() for pool in pools]

    def check(self, passage: str, stem: str, key: str, options: Sequence[str]) -> list[Verdict]:
        asked = self._asked(passage, stem, key)
        odds = checker.rightness(self.reader, [(asked, option) for option in options])
        return [
            Verdict(option, value > checker.WARN_ABOVE, asked.index.spans[asked.support(option)[0]])
            for option, value in zip(options, odds, strict=True)
        ]

    def suggest_key(self, passage: str, stem: str) -> str:
        key = questions.best_key(self.writer, self.reader, self._asked(passage, stem, ""))
        if not key:
            raise ModelError("No answer to this question was found in the passage. Please type the key.")
        return key

    def questions(
        self, passage: str, count: int, *, about: Span | None = None, avoid: Sequence[str] = (), seed: int = 0
    ) -> Iterator[WrittenQuestion]:
        """Up to `count` questions spread over the passage, or on the span `about`, unlike the stems in `avoid`."""
        index = self.index(passage)
        parts = [index.within([about]) or [0]] if about else questions.parts(index, max(count, 1))
        focus = passage[slice(*about)] if about else ""
        earlier = [(stem, "") for stem in avoid]
        written = [0] * len(parts)
        for round_ in range(SPARE_ROUNDS + math.ceil(count / len(parts))):
            # A part that has no question yet goes before one that has.
            for number in sorted(range(len(parts)), key=written.__getitem__):
                if sum(written) >= count:
                    return
                drafts = questions.drafts(self.writer, index, parts[number], focus, round_ + seed)
                fresh = [draft for draft in drafts if not questions.repeats(*draft, earlier)][:DRAFTS_TRIED]
                if question := next(filter(None, (self._complete(passage, *draft) for draft in fresh)), None):
                    earlier.append((question.stem, question.key))
                    written[number] += 1
                    yield question

    def _complete(self, passage: str, stem: str, key: str) -> WrittenQuestion | None:
        """The whole question, if the reader is sure of its key and prefers it to three distractors."""
        asked = self._asked(passage, stem, key)
        if not asked.evidence or checker.rightness(self.reader, [(asked, key)])[0] < SURE_OF_KEY:
            return None
        request = DistractorRequest(passage, stem, key)
        candidates = self.distractors(request)
        chosen = [candidate.text for candidate in candidates if candidate.chosen and not candidate.maybe_correct]
        if len(chosen) < request.choose or not questions.picks_key(self.reader, asked, chosen):
            return None
        return WrittenQuestion(stem, key, self.evidence(passage, stem, key), candidates)

    def _asked(self, passage: str, stem: str, key: str, spans: Sequence[Span] = ()) -> Asked:
        index = self.index(passage)
        evidence = self.evidence(passage, stem, key)
        number = {span: position for position, span in enumerate(index.spans)}
        ranked = [number[span] for span in evidence.ranking]
        marked = set(index.within(tuple(spans) or evidence.spans))
        return Asked(index, stem, key, [n for n in ranked if n in marked], index.with_neighbours(ranked))
