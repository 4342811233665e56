"""Steps of a change of a text, and the requests that make one."""

from annotate.corpus.models import Item
from tests.support.api import post


def rewrite(number, text):
    return {"action": "rewrite", "number": number, "text": text}


def mask(old, new):
    return {"action": "mask", "old": old, "new": new}


def split(number, offset):
    return {"action": "split", "number": number, "offset": offset}


def join_step(number):
    return {"action": "join", "number": number}


def _body(item, steps):
    return {"edition": Item.objects.get(pk=item.pk).edition, "steps": steps}


def preview(client, item, *steps):
    return post(client, f"items/{item.pk}/text/preview", **_body(item, steps)).json()


def correct(client, item, *steps, **fields):
    return post(client, f"items/{item.pk}/text", **_body(item, steps) | fields)


def final_labels(item):
    final = Item.objects.get(pk=item.pk).final
    return final and final.labels
