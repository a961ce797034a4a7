"""The chat model's replies kept on disk, so that a long evaluation resumes and a repeated request costs nothing."""

import hashlib
import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

from ml.backends.chat.model import ChatModel, Transport
from ml.backends.chat.settings import chat_settings
from ml.chat_engine.models import ChatModels


class KeptReplies:
    def __init__(self, send: Transport, folder: Path) -> None:
        self.send, self.folder = send, folder
        # What the replies cost when they were first made.
        self.spent: Counter[str] = Counter()
        self.seconds_saved = 0.0
        folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, request: dict[str, Any]) -> Any:
        digest = hashlib.sha256(json.dumps([chat_settings().model, request], sort_keys=True).encode()).hexdigest()
        path = self.folder / f"{digest}.json"
        if path.exists():
            kept = json.loads(path.read_bytes())
            self.seconds_saved += kept["seconds"]
        else:
            started = time.perf_counter()
            kept = {"response": self.send(request), "seconds": time.perf_counter() - started}
            path.with_suffix(".partial").write_text(json.dumps(kept), encoding="utf-8")
            path.with_suffix(".partial").replace(path)
        usage = kept["response"].get("usage") or {}
        cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens", 0)
        self.spent.update(read=usage.get("prompt_tokens", 0) - cached, written=usage.get("completion_tokens", 0))
        return kept["response"]


def keep_replies(models: ChatModels, folder: Path) -> KeptReplies:
    """The model loads only if a reply is missing."""
    replies = KeptReplies(lambda request: models.transport(request), folder)
    models.chat = ChatModel(replies)
    return replies
