"""CHN's sizes and schedules, and the switches for each model of the paper's Tables 2 and 3."""

from ml.chn.config import Config
from ml.training.schedule import Schedule

PRESETS = {
    "paper": (
        Config(50_000, 300, 600, layers=2, dropout=0.3, tied_output=False),
        Schedule(epochs=10, batch_size=10, learning_rate=1.0, optimiser="sgd", decay=0.8),
    ),
    "compact": (
        Config(8_000, 128, 192, layers=1, dropout=0.1, tied_output=True, copy=True),
        Schedule(epochs=4, batch_size=40, learning_rate=3e-3),
    ),
}

_HRED = {"co_attention": False, "similarity_weight": 0.0, "copy": False}
VARIANTS: dict[str, dict[str, bool | float]] = {
    "seq2seq": {**_HRED, "hierarchical": False},
    "hred": _HRED,
    "hcp": {**_HRED, "copy": True},
    "hsa": {**_HRED, "static_attention": True},
    "ssl": {**_HRED, "similarity_weight": 1e-4},
    "coattn": {**_HRED, "co_attention": True},
    "coattn-no-merge": {**_HRED, "co_attention": True, "merge": False},
    "chn": {"copy": False},
    "chn-copy": {"copy": True},
}
