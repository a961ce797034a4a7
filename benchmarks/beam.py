"""CHN's batched beam search against the same search with each hypothesis stepped on its own."""

import argparse
import time
from pathlib import Path

import torch
from torch import Tensor

from ml.backends.device import choose_device
from ml.chn.beam import Step
from ml.chn.generator import Generator
from ml.chn.model import Memory, State
from ml.evaluation import data, predict


class OneAtATime(Generator):
    """It too encodes the passage once, so that the ratio is that of batching alone."""

    def stepper(self, memory: Memory, index: int) -> Step:
        batched = super().stepper(memory, index)

        def step(tokens: Tensor, state: State) -> tuple[Tensor, State]:
            hidden, cell = state
            rows = [batched(tokens[i : i + 1], (hidden[:, i : i + 1], cell[:, i : i + 1])) for i in range(len(tokens))]
            hiddens, cells = zip(*(after for _, after in rows), strict=True)
            return torch.cat([probabilities for probabilities, _ in rows]), (torch.cat(hiddens, 1), torch.cat(cells, 1))

        return step


def timed(generator: Generator, articles: list[data.Article]) -> tuple[float, list[list[str]]]:
    generator.distractors("The kettle is on.", [("What is on?", "")])
    started = time.perf_counter()
    made = [each["distractors"] for article in articles for each in predict.chn_distractors(generator, article)]
    return (time.perf_counter() - started) / len(made), made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--limit", type=int, default=50)
    arguments = parser.parse_args()
    articles = predict.first_questions(data.read_articles(arguments.data), arguments.limit)
    batched, ours = timed(Generator(choose_device()), articles)
    separate, theirs = timed(OneAtATime(choose_device()), articles)
    same = sum(one == other for one, other in zip(ours, theirs, strict=True))
    print(f"Batched: {batched:.3f} s a question. One hypothesis at a time: {separate:.3f} s.")
    print(f"{separate / batched:.1f} times as fast; the same three distractors for {same} of {len(ours)} questions.")


if __name__ == "__main__":
    main()
