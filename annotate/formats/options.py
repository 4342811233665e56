"""What a person can say about how a file is to be read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

# Each name's codec reads a superset: GB18030 holds GBK, and CP950 is Windows's Big5.
CODECS = {"utf-8": "utf_8", "gbk": "gb18030", "big5": "cp950", "utf-16": "utf_16"}
ENCODINGS = tuple(CODECS)
TEXT_COLUMNS = ("text", "全文", "正文", "fact", "content", "内容", "JFULL")
TAKES = ("facts", "facts-or-whole", "whole", "lines")
# Enough for the names of columns and labels, and no general conversion.
TRADITIONAL = str.maketrans(
    "內標題號稱實編輯責記訊員習評論報網來類別欄頻時間發佈鍵詞籤簽鏈連結處審對監製攝譯圖資執術覽點擊數閱讀約見駐體臺複復終",
    "内标题号称实编辑责记讯员习评论报网来类别栏频时间发布键词签签链链接处审对监制摄译图资执术览点击数阅读约见驻体台复复终",
)


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None leaves the choice to the reader."""

    encoding: str | None = None
    text_column: str | None = None
    first_line_is_title: bool | None = None  # of an article
    article_per_line: bool | None = None  # of a text file
    take: str = "facts"  # which of a judgment's text becomes sentences

    @property
    def text_columns(self) -> tuple[str, ...]:
        return (self.text_column,) if self.text_column else TEXT_COLUMNS


@dataclass(frozen=True)
class Reading:
    """The options for a batch of files, and for those that differ from it, by name."""

    options: ReadOptions
    files: Mapping[str, ReadOptions]
    openers: Sequence[str] = ()  # a project's phrases that open a judgment's facts
    closers: Sequence[str] = ()  # and those that close them
    keep_unfound: bool = False  # keep a judgment without facts, for a person to choose them
    streams: bool = False  # its caller keeps no documents, so a file of them may have any length

    def of(self, name: str) -> ReadOptions:
        return self.files.get(name, self.options)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Reading":
        files = {name: ReadOptions(**given) for name, given in data.get("files", {}).items()}
        return cls(
            ReadOptions(**data.get("options", {})),
            files,
            openers=tuple(data.get("openers", ())),
            closers=tuple(data.get("closers", ())),
            keep_unfound=data.get("keep_unfound", False),
        )


AUTOMATIC = Reading(ReadOptions(), {})


def fold(name: str) -> str:
    """In lower case and simplified characters, and as long as it was."""
    return name.replace("İ", "I").lower().translate(TRADITIONAL)


def find_column(columns: Iterable[str], wanted: Iterable[str]) -> str | None:
    """The column that has the first of the wanted names, in any case and either script."""
    present = {_key(column): column for column in columns}
    return next((present[key] for name in wanted if (key := _key(name)) in present), None)


@lru_cache(maxsize=1024)  # each row has the same columns
def _key(column: str) -> str:
    return fold(column.strip())
