"""Someone who keeps saving one article, and sends a save again until it is acknowledged."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2

from tests.support.installation import wait_for
from tests.support.texts import LABELS


class Saver:
    def __init__(self, api, item):
        self.api, self.item, self.acknowledged, self.unanswered = api, item, [], 0
        self._stop = threading.Event()

    def __enter__(self):
        self._work = ThreadPoolExecutor(1).submit(self._keep_saving)
        self.wait_for_more()
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.wait_for_more()
        finally:
            self._stop.set()
            self._work.result()

    def wait_for_more(self):
        count = len(self.acknowledged)
        wait_for(lambda: len(self.acknowledged) > count or self._work.done())

    def stored(self, api):
        """The leads of the item's revisions, oldest first."""
        path = f"items/{self.item}/revisions/"
        rows = api.get(path, params={"page_size": 1000}).json()["results"][::-1]
        return [api.get(f"revisions/{row['id']}/").json()["labels"]["lead"] for row in rows]

    def _keep_saving(self):
        while not self._stop.wait(0.3):
            base = len(self.acknowledged)
            labels = LABELS | {"lead": f"第{base}次保存。"}
            body = {"base": base, "request_id": str(base), "labels": labels}
            status = 503
            with suppress(httpx2.TransportError):
                status = self.api.post(f"items/{self.item}/revisions/", json=body).status_code
            assert status in (201, 503)
            if status == 201:
                self.acknowledged.append(labels["lead"])
            else:
                self.unanswered += 1
