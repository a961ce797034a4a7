"""Training the writer's adapter on both of its tasks at once."""

from pathlib import Path
from statistics import mean

import torch
import transformers
from torch import Tensor

from ml import data, pretrained
from ml.device import choose_device
from ml.schedule import Schedule
from ml.t5 import adapter, prompts
from ml.t5.examples import Example, distractor_examples, question_examples
from ml.training import Trainer

SCHEDULE = Schedule(epochs=1, batch_size=4, learning_rate=1e-3, max_gradient_norm=1.0)
QUESTION_SHARE = 0.35
DEV_EXAMPLES = 40
IGNORED = -100


def train(
    train_file: Path, dev_file: Path, count: int, schedule: Schedule, out: Path, base: str = pretrained.DEFAULT_T5
) -> None:
    device = choose_device()
    torch.manual_seed(schedule.seed)
    model = adapter.with_new_adapter(base, adapter.CONFIG).to(device)
    tokenizer = transformers.AutoTokenizer.from_pretrained(pretrained.locate(base))

    def loss(examples: list[Example]) -> Tensor:
        source = tokenizer([prompts.plain(e.prompt) for e in examples], padding=True, return_tensors="pt").to(device)
        targets = [prompts.plain(target) for example in examples for target in example.targets]
        labels = tokenizer(targets, padding=True, return_tensors="pt").input_ids.to(device)
        # A prompt is encoded once for all its targets.
        rows = [row for row, example in enumerate(examples) for _ in example.targets]
        return model(
            encoder_outputs=(model.get_encoder()(**source).last_hidden_state[rows],),
            attention_mask=source.attention_mask[rows],
            labels=labels.masked_fill(labels == tokenizer.pad_token_id, IGNORED),
            use_cache=False,
        ).loss

    dev = _batches(dev_file, min(DEV_EXAMPLES, count), schedule)
    Trainer(
        name=adapter.NAME,
        model=model,
        schedule=schedule,
        batches=_batches(train_file, count, schedule),
        loss=loss,
        dev_loss=lambda: mean(loss(examples).item() for examples in dev),
        record={
            "base": base,
            "config": adapter.CONFIG,
            "data": {"train": data.describe(train_file), "dev": data.describe(dev_file), "examples": count},
        },
        out=out,
    ).run()


def _batches(path: Path, count: int, schedule: Schedule) -> list[list[Example]]:
    articles = data.read_articles(path)
    questions = round(count * QUESTION_SHARE)
    batches = []
    for examples in (
        distractor_examples(articles, count - questions, schedule.seed),
        question_examples(articles, questions, schedule.seed),
    ):
        # Like lengths go together, so that little work goes into padding.
        examples.sort(key=lambda example: (max(map(len, example.targets)) // 12, len(example.prompt)))
        batches += [examples[at : at + schedule.batch_size] for at in range(0, len(examples), schedule.batch_size)]
    return batches
