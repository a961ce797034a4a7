"""Filling several questions' pools together, so that the models see large batches."""

from ml.checker import rightness
from ml.chn.generator import Generator
from ml.distractors import sources
from ml.distractors.edits import edits
from ml.distractors.pool import Pool
from ml.stems import is_negative
from ml.suggestions import Source
from ml.t5.engine import T5

MOST_ROUNDS = 4


def fill(pools: list[Pool], chn: Generator, writer: T5, reader: T5) -> None:
    for pool in pools:
        request = pool.request
        if not is_negative(request.stem):
            pool.add(dict.fromkeys(edits(request.key, request.stem, request.passage), 0.0), Source.EDIT)
    for attempt in range(MOST_ROUNDS):
        wanting = [pool for pool in pools if not (attempt and pool.is_full)]
        # "More" starts at a later round, so that it looks somewhere new.
        rounds = [(pool.asked, attempt + len(pool.request.exclude) + pool.request.seed) for pool in wanting]
        for pool, samples in zip(wanting, sources.from_t5(writer, rounds), strict=True):
            pool.add(dict.fromkeys(sources.from_chn(chn, pool.asked, pool.seen), 0.0), Source.CHN)
            pool.add(dict(samples), Source.T5)
        while due := [(pool.asked, entry) for pool in wanting for entry in pool.next_to_check()]:
            for (_, entry), odds in zip(due, rightness(reader, [(asked, e.text) for asked, e in due]), strict=True):
                entry.rightness = odds
