"""A pipeline with the real one's interface and no models, for tests of the code around it."""

import ctypes
import os
import signal
import time
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path

from ml.errors import ModelError
from ml.kinds import USUAL_KINDS
from ml.suggestions import (
    Candidate,
    DistractorRequest,
    Engine,
    Evidence,
    KeyVerdict,
    Progress,
    Rejection,
    Source,
    Temptation,
    Verdict,
    WrittenQuestion,
)
from ml.text import split_sentences
from ml.text.words import words

FAKE_PIPELINE = "tests.fakes.FakePipeline"


class ReleasedPipeline:
    """A class as it was written for release 0.1.0, with no engines."""

    device = "cpu"

    def warm_up(self):
        pass

    def versions(self):
        return {"CHN": "fake", "T5": "fake"}

    def evidence(self, passage, stem, key):
        query = set(words(f"{stem} {key}"))
        ranking = sorted(split_sentences(passage), key=lambda span: -len(query & set(words(passage[slice(*span)]))))
        return Evidence(ranking[:1], ranking)

    def distractors(self, request):
        fresh = (text for n in count(1) if (text := f"Wrong option {n}.") not in (*request.kept, *request.exclude))
        span = split_sentences(request.passage)[0]
        return [
            Candidate(text, (Source.T5, Source.CHN)[rank % 2], rank < request.choose, Temptation.OTHER_SENTENCE, span)
            for rank, text in enumerate(islice(fresh, 8))
        ]

    def distractors_batch(self, requests):
        return [self.distractors(request) for request in requests]

    def check(self, passage, stem, key, options):
        span = self.evidence(passage, stem, key).spans[0]
        return [Verdict(option, "also right" in option.lower(), span) for option in options]

    def suggest_key(self, passage, stem):
        return "The suggested key."

    def questions(self, passage, count, *, about=None, avoid=(), seed=0, kinds=USUAL_KINDS):
        sentences = [span for span in split_sentences(passage) if not about or span[0] <= about[0] < span[1]]
        asked = [(f"What happens at character {span[0]}?", span) for span in sentences]
        for stem, span in [pair for pair in asked if pair[0] not in avoid][:count]:
            key = passage[slice(*span)]
            candidates = self.distractors(DistractorRequest(passage, stem, key))
            yield WrittenQuestion(stem, key, Evidence([span], sentences), candidates)


class FakePipeline(ReleasedPipeline):
    """The light engine, and the way to the other."""

    def using(self, engine):
        return FakeChatPipeline() if engine == Engine.CHAT else self

    def write(self, request):
        avoid = [example.stem for example in request.existing]
        options = {"about": request.about, "avoid": avoid, "seed": request.seed, "kinds": tuple(request.mix)}
        return self.questions(request.passage, request.count, **options)

    def check_key(self, passage, stem, key, options):
        doubted = "mistaken" in key.lower()
        span = self.evidence(passage, stem, key).spans[0]
        return KeyVerdict(doubted, span, options[0] if doubted and options else "")


class FakeChatPipeline(FakePipeline):
    def distractors(self, request):
        return [
            replace(each, source=Source.CHAT, why_wrong=f"{each.text} is true of the tern.") if each.chosen else each
            for each in super().distractors(request)[:5]
        ]

    def write(self, request):
        """A draft is dropped before each question."""
        for skill, written in zip(cycle(request.mix), super().write(request), strict=False):
            yield Progress(Rejection.KEY_IN_DOUBT)
            yield replace(written, skill=skill, explanation="The passage says so.", engine=Engine.CHAT)
        yield Progress()


class ScriptedPipeline(FakePipeline):
    """For real worker processes. A word in the stem says how the call for distractors goes wrong."""

    def warm_up(self):
        if Path(os.environ["QUIZGEN_TEST_SCRIPT"], "damaged").exists():
            raise ModelError("The weights are damaged.")

    def distractors(self, request):
        self.warm_up()
        folder = Path(os.environ["QUIZGEN_TEST_SCRIPT"])
        with (folder / "calls").open("a") as calls:
            print(os.getpid(), request.stem, file=calls)
        while "HOLD" in request.stem and not (folder / "release").exists():
            time.sleep(0.05)
        if "HANG" in request.stem:
            time.sleep(3600)
        if "SEIZE" in request.stem:
            ctypes.PyDLL(None).sleep(3600)  # keeps the interpreter's lock
        if "CRASH" in request.stem:
            os.kill(os.getpid(), signal.SIGKILL)
        if "MEMORY" in request.stem:
            raise RuntimeError("CUDA out of memory. Tried to allocate 2.00 GiB")
        if "POISON" in request.stem:
            raise RuntimeError(f"CUDA error: device-side assert triggered by {request.passage}")
        return super().distractors(request)
