"""Training the writer's adapter on all of its tasks at once."""

from pathlib import Path
from statistics import mean

import torch
import transformers
from torch import Tensor

from ml.backends import pretrained, weights_files
from ml.backends.device import choose_device
from ml.backends.t5 import adapter, prompts
from ml.evaluation import data
from ml.training.loop import Trainer
from ml.training.schedule import Schedule
from ml.training.writer_examples import MIX, STORY_MIX, Example, examples

SCHEDULE = Schedule(epochs=1, batch_size=4, learning_rate=7e-4, max_gradient_norm=1.0)
STORY_SHARE = 0.15
DEV_EXAMPLES = 100
IGNORED = -100


def train(
    train_file: Path,
    dev_file: Path,
    count: int,
    schedule: Schedule,
    out: Path,
    base: str = pretrained.DEFAULT_T5,
    stories: Path | None = None,
    start_from: Path | None = None,
) -> None:
    """`stories` is a second training set, of questions without distractors."""
    device = choose_device()
    torch.manual_seed(schedule.seed)
    earlier = weights_files.read_record(start_from, adapter.NAME) if start_from else None
    base, config = (earlier["base"], earlier["config"]) if earlier else (base, adapter.CONFIG)
    model = (adapter.with_saved_adapter(start_from) if start_from else adapter.with_new_adapter(base, config)).to(
        device
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(pretrained.locate(base))

    def loss(batch: list[Example]) -> Tensor:
        source = tokenizer([prompts.plain(e.prompt) for e in batch], padding=True, return_tensors="pt").to(device)
        targets = [prompts.plain(target) for example in batch for target in example.targets]
        labels = tokenizer(targets, padding=True, return_tensors="pt").input_ids.to(device)
        # A prompt is encoded once for all its targets.
        rows = [row for row, example in enumerate(batch) for _ in example.targets]
        return model(
            encoder_outputs=(model.get_encoder()(**source).last_hidden_state[rows],),
            attention_mask=source.attention_mask[rows],
            labels=labels.masked_fill(labels == tokenizer.pad_token_id, IGNORED),
            use_cache=False,
        ).loss

    from_stories = round(count * STORY_SHARE) if stories else 0
    taught = examples(data.read_articles(train_file), MIX, count - from_stories, schedule.seed)
    sets = {"train": data.describe(train_file), "dev": data.describe(dev_file)}
    if stories:
        taught += examples(data.read_articles(stories), STORY_MIX, from_stories, schedule.seed)
        sets["stories"] = data.describe(stories)
    dev = _batches(examples(data.read_articles(dev_file), MIX, min(DEV_EXAMPLES, count), schedule.seed), schedule)
    Trainer(
        name=adapter.NAME,
        model=model,
        schedule=schedule,
        batches=_batches(taught, schedule),
        loss=loss,
        dev_loss=lambda: mean(loss(batch).item() for batch in dev),
        record={"base": base, "config": config, "data": {**sets, "examples": len(taught)}, "started_from": earlier},
        out=out,
    ).run()


def _batches(taught: list[Example], schedule: Schedule) -> list[list[Example]]:
    # Like lengths go together, so that little work goes into padding.
    ordered = sorted(taught, key=lambda e: (len(e.targets), max(map(len, e.targets)) // 20, len(e.prompt)))
    return [ordered[at : at + schedule.batch_size] for at in range(0, len(ordered), schedule.batch_size)]
