"""Has a language model draft texts, a few at a time. It knows no database."""

import asyncio
import hashlib
import json
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from annotate.config.environment import LanguageModel
from annotate.messages import tr
from annotate.opinions.answers import StoredAnswers
from annotate.opinions.client import Answer, Client, UnavailableError
from annotate.opinions.prompts import Prompts
from annotate.projects.documents import Json
from annotate.projects.opinions import OpinionRules, Question
from inference.errors import Message, WenmaiError

MAX_MISSES = 3  # texts in a row without an answer, after which the rest are not sent
AGAIN = "That answer cannot be used. {fault} Answer again, with the JSON object alone."


class Text(NamedTuple):
    subject: Any  # for the caller to know it by
    content: Json
    local: Json  # the local model's labels, which say where a long text is divided
    examples: Container[int]  # the finished texts that may go with it
    answers: StoredAnswers  # what was paid for already


class Draft(NamedTuple):
    subject: Any
    labels: Json | None  # None if no answer could be used
    faults: list[Message]  # one for each part that was dropped


class Drafter:
    def __init__(
        self, model: LanguageModel, rules: OpinionRules, prompts: Prompts, *, budget: float
    ) -> None:
        self._model, self._rules, self._prompts, self.budget = model, rules, prompts, budget
        self.tokens = 0

    def draft(self, texts: Iterable[Text], tick: Callable[[], object]) -> Iterator[Draft]:
        """As they are done. Raises UnavailableError at the end if some got no answer.

        The event loop stands still while the caller works and during `tick`, which is called every
        second, so both may use the database.
        """
        waiting, running = iter(texts), set[asyncio.Task[Draft]]()
        misses, failure = 0, None
        with asyncio.Runner() as runner:
            client = Client(self._model)
            try:
                while True:
                    free = 0 if misses >= MAX_MISSES else self._model.concurrency - len(running)
                    for text in islice(waiting, free):
                        running.add(runner.get_loop().create_task(self._draft(client, text)))
                    if not running:
                        break
                    first = asyncio.wait(running, timeout=1, return_when=asyncio.FIRST_COMPLETED)
                    done, running = runner.run(first)
                    for task in done:
                        if isinstance(error := task.exception(), UnavailableError):
                            misses, failure = misses + 1, error
                        else:
                            misses = 0
                            yield task.result()
                    tick()
            finally:
                for task in running:
                    task.cancel()
                runner.run(client.close())
        if failure:
            raise failure

    async def _draft(self, client: Client, text: Text) -> Draft:
        questions = self._rules.questions(text.content, text.local)
        answers, faults = list[Any](), []
        for number, question in enumerate(questions, 1):
            try:
                answers.append(await self._ask(client, text, question))
            except UnavailableError:
                raise
            except WenmaiError as error:
                place = tr("Part {number} of {count}", number=number, count=len(questions))
                faults.append((error.at(place) if len(questions) > 1 else error).message)
                answers.append(None)
        if len(faults) == len(questions):
            return Draft(text.subject, None, faults)
        return Draft(text.subject, self._rules.join(text.content, text.local, answers), faults)

    async def _ask(self, client: Client, text: Text, question: Question) -> Any:
        messages = self._prompts.messages(question.data, text.examples)

        async def answer(attempt: int) -> Answer:
            # Without the examples, which change as work is finished.
            names = self._model.host, self._model.name, self._rules.scheme.names
            key = hashlib.sha256(json.dumps([*names, question.data, attempt]).encode()).hexdigest()
            if stored := text.answers.get(key):
                return Answer(*json.loads(stored))
            if self.tokens >= self.budget:
                raise UnavailableError(tr("The project's limit of tokens is used up."))
            paid = await client.answer(messages)
            self.tokens += paid.tokens
            text.answers.put(key, json.dumps(paid).encode())
            return paid

        first = await answer(1)
        try:
            return question.read(_data_in(first))
        except WenmaiError as fault:
            said = first.text[-self._model.max_tokens :] or "(nothing)"
            messages.append({"role": "assistant", "content": said})
            messages.append({"role": "user", "content": AGAIN.format(fault=fault)})
        return question.read(_data_in(await answer(2)))


def _data_in(answer: Answer) -> Json:
    """Models put their reasoning, a code fence or a greeting around it."""
    if answer.is_cut_off:
        raise WenmaiError(tr("The answer was cut off at the limit of tokens."))
    text = answer.text.rpartition("</think>")[2]
    with suppress(ValueError, RecursionError):
        data: Json = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        return data
    raise WenmaiError(tr("The answer holds no JSON object."))
