"""A school's own model server. No message quotes the server, whose reply may hold the key or the teacher's text."""

from typing import Any

import openai

from ml.backends.chat.model import NONSENSE
from ml.backends.chat.settings import ChatSettings
from ml.errors import ModelError

# Below a job's time limit, so that the teacher is told which part was slow.
REPLY_SECONDS, CONNECT_SECONDS = 280, 5
# What turns thinking off, gives probabilities or goes on with a begun reply on some servers, and is refused by others.
_OPTIONAL = (
    ("reasoning_effort",),
    ("chat_template_kwargs", "continue_final_message", "add_generation_prompt"),
    ("logprobs", "top_logprobs"),
)
_ADVICE = {
    400: "The model may not be a chat model, or its context may be under 4,096 tokens.",
    401: "Check QUIZGEN_LLM_KEY.",
    403: "Check QUIZGEN_LLM_KEY.",
    404: "Check QUIZGEN_LLM_MODEL, and that QUIZGEN_LLM_URL ends in /v1.",
    429: "It is too busy. Try again in a moment.",
    503: "It may still be loading its model. Try again in a moment.",
}


class Remote:
    def __init__(self, settings: ChatSettings) -> None:
        self.settings = settings
        self.refused: set[str] = set()
        self.client = openai.OpenAI(
            base_url=settings.url,
            api_key=settings.key or "none",
            max_retries=0,
            timeout=openai.Timeout(REPLY_SECONDS, connect=CONNECT_SECONDS),
            # The text goes to the host that the page names, and not on to a proxy or wherever a redirect points.
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=False),
        )

    def __call__(self, request: dict[str, Any]) -> Any:
        server = f"The model server at {self.settings.host}"
        try:
            return self._send({**request, "model": self.settings.model, "reasoning_effort": "none"})
        except openai.APITimeoutError:
            raise ModelError(f"{server} did not answer in time. It may be busy: try again.") from None
        except openai.APIConnectionError:
            raise ModelError(f"{server} cannot be reached. Check that it is running, and try again.") from None
        except openai.APIStatusError as error:
            advice = _ADVICE.get(error.status_code, "Its log may say why.")
            raise ModelError(f"{server} answered with error {error.status_code}. {advice}") from None
        except ValueError:
            raise ModelError(NONSENSE) from None

    def _send(self, request: dict[str, Any]) -> Any:
        """A refused request is sent again with fewer of the optional fields, and what worked is remembered."""
        left_out = set(self.refused)
        while True:
            body = {name: value for name, value in request.items() if name not in left_out}
            try:
                response = self.client.post("/chat/completions", body=body, cast_to=object)
            except (openai.BadRequestError, openai.UnprocessableEntityError):
                if not (fields := next((fields for fields in _OPTIONAL if fields[0] in body), ())):
                    raise
                left_out.update(fields)
            else:
                self.refused = left_out
                return response
