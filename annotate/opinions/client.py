"""Sends one conversation to an OpenAI-compatible address."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple

from annotate.config.environment import LanguageModel
from annotate.messages import tr
from inference.errors import Message, WenmaiError

RETRIES = 3  # after 429, 5xx or a lost connection; the client waits as `Retry-After` says
ABOUT_THE_TEXT = (400, 413, 422)


class UnavailableError(WenmaiError):
    """The language model gave no answer. Asking later may help."""


class Answer(NamedTuple):
    text: str
    tokens: int
    is_cut_off: bool = False


class Client:
    """No error quotes the server, whose messages may repeat the key or the text."""

    def __init__(self, model: LanguageModel) -> None:
        import openai  # it takes a second, which only the worker that asks need spend

        self._model = model
        self._api = openai.AsyncOpenAI(
            base_url=model.url,
            api_key=model.key or "none",  # left out, it would be OPENAI_API_KEY
            max_retries=RETRIES,
            timeout=None,
            # A redirect would take the text to a host that nobody has agreed to.
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )

    async def close(self) -> None:
        await self._api.close()

    async def answer(self, messages: Sequence[Any]) -> Answer:
        import openai

        model = self._model
        try:
            # The client's own time-out is for each read, and some servers send blanks meanwhile.
            async with asyncio.timeout(model.timeout):
                reply = await self._api.chat.completions.create(
                    model=model.name, messages=messages, max_tokens=model.max_tokens, temperature=0
                )
            choice = reply.choices[0]
            text = (choice.message.content or "").encode(errors="replace").decode()
            # Where a server reports no use, a character of Chinese is about a token.
            guess = len(text) + sum(len(message["content"]) for message in messages)
            tokens = max(int(reply.usage.total_tokens), 0) if reply.usage else guess
            return Answer(text, tokens, choice.finish_reason == "length")
        except TimeoutError:
            reason = tr("It gave no answer in {seconds} seconds.", seconds=model.timeout)
        except openai.APIConnectionError:
            reason = tr("It cannot be reached.")
        except openai.APIStatusError as error:
            reason = _refusal(error.status_code)
            if error.status_code in ABOUT_THE_TEXT:
                raise WenmaiError(reason) from None
        except (openai.APIError, AttributeError, LookupError, TypeError, ValueError):
            reason = tr("Its answer is not of the OpenAI protocol. Check WENMAI_LLM_URL.")
        raise UnavailableError(reason).at(model.host)


def _refusal(status: int) -> Message:
    if status in ABOUT_THE_TEXT:
        return tr(
            "The language model refused this text (HTTP {status}). If the prompt is too long for "
            "it, lower WENMAI_LLM_EXAMPLES or WENMAI_LLM_MAX_TOKENS.",
            status=status,
        )
    if status in (401, 403):
        return tr("It refused the key (HTTP {status}). Check WENMAI_LLM_KEY.", status=status)
    if status in (402, 429):
        return tr("It is busy, or the account's quota is used up (HTTP {status}).", status=status)
    if status < 500:
        return tr(
            "It answered HTTP {status}. Check WENMAI_LLM_URL and WENMAI_LLM_MODEL.", status=status
        )
    return tr("It is out of order (HTTP {status}).", status=status)
