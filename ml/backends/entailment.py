"""Whether one text bears out, contradicts or leaves open another."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ml.backends import pretrained
from ml.backends.encoder import by_length, load

LABELS = ("entailment", "contradiction", "neutral")
LONGEST_PAIR = 256  # tokens


class Entailment:
    def __init__(self, device: torch.device, name: str = pretrained.ENTAILMENT) -> None:
        self.tokenizer, self.model = load(name, "AutoModelForSequenceClassification", device)
        self.columns = [self.model.config.label2id[label] for label in LABELS]

    @torch.inference_mode()
    def odds(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        """For each (premise, claim), the log odds [pairs, 2] of entailment and of contradiction."""
        logits = torch.zeros(len(pairs), len(LABELS))
        for rows in by_length([premise + claim for premise, claim in pairs]):
            premises, claims = zip(*(pairs[row] for row in rows), strict=True)
            batch = self.tokenizer(
                [*premises], [*claims], padding=True, truncation=True, max_length=LONGEST_PAIR, return_tensors="pt"
            )
            logits[rows] = self.model(**batch.to(self.model.device)).logits[:, self.columns].cpu()
        entails, contradicts, neutral = logits.unbind(1)
        return torch.stack([entails - contradicts.logaddexp(neutral), contradicts - entails.logaddexp(neutral)], 1)
