"""The processor time that reading takes in each format, at a usual size and at ten times that.

Usage: python -m benchmarks.reading

A format that holds one document gets one judgment, and the others get a hundred articles. Each time
is the least of five runs, after one that loads the libraries. This needs the development
requirements.
"""

import json
import time
from collections.abc import Callable
from functools import partial
from timeit import repeat

from annotate.formats.files import Refusal
from annotate.formats.readers import read_articles, read_judgments
from tests.support.files import as_bytes, as_csv, as_docx, as_rtf, as_xlsx, read, wrapped, zipped
from tests.support.pdfs import printed
from tests.support.texts import PLAIN, XML

PARAGRAPHS, ARTICLES = 50, 100  # the usual sizes
EVENT = (
    "被告人甘某第{}次来到青禾镇的渡口，撬开一间杂货铺的后门，"
    "拿走香烟六条和现金三百元，随后骑车离开。"
)

Writer = Callable[[list[str]], str | bytes]

ONE_JUDGMENT: dict[str, Writer] = {
    "plain.txt": "\n".join,
    "wrapped.txt": lambda lines: "\n".join(wrapped(lines, 28)),
    "a.docx": as_docx,
    "a.rtf": as_rtf,
    "a.pdf": lambda lines: printed(wrapped(lines, 28)),
    "a.html": lambda lines: "".join(f"<p><span>{line}</span></p>" for line in lines),
    "a.md": "\n\n".join,
}
MANY_ARTICLES: dict[str, Writer] = {
    "lines.txt": lambda texts: "\n".join("乡村\t" + text.replace("\n", "") for text in texts),
    "a.sgml": lambda texts: "".join(f"<DOC><TEXT>{text}</TEXT></DOC>" for text in texts),
    "a.jsonl": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts),
    "nested.json": lambda texts: json.dumps([{"data": {"text": text}} for text in texts]),
    "a.csv": lambda texts: as_csv([["text"], *([text] for text in texts)]),
    "html.csv": lambda texts: as_csv([["text"], *([f"<p>{text}</p>"] for text in texts)]),
    "a.xlsx": lambda texts: as_xlsx([["text"], *([text] for text in texts)]),
    "mcdtb.zip": lambda texts: zipped({f"{number}.xml": XML for number in range(len(texts))}),
}


def judgment(times: int) -> list[str]:
    events = [EVENT.format(number) * 2 for number in range(PARAGRAPHS * times)]
    return ["刑事判决书（虚构）", "经审理查明：", *events, "本院认为，甘某构成盗窃罪。"]


def articles(times: int) -> list[str]:
    return [PLAIN] * ARTICLES * times


def milliseconds(name: str, data: str | bytes, reader: object) -> float:
    run = partial(read, name, as_bytes(data), reader)
    refusals = [str(one) for one in run() if isinstance(one, Refusal)]
    assert not refusals, refusals[0]
    return 1000 * min(repeat(run, timer=time.process_time, number=1, repeat=5))


def main() -> None:
    print(f"{'file':14}{'usual, ms':>12}{'ten times':>12}{'ratio':>8}")
    for writers, content, reader in [
        (ONE_JUDGMENT, judgment, read_judgments),
        (MANY_ARTICLES, articles, read_articles),
    ]:
        for name, write in writers.items():
            usual, large = (milliseconds(name, write(content(n)), reader) for n in (1, 10))
            print(f"{name:14}{usual:12.0f}{large:12.0f}{large / usual:8.1f}", flush=True)


if __name__ == "__main__":
    main()
