"""Bytes to text that every export can carry."""

import re

from charset_normalizer import from_bytes

from inference.errors import WenmaiError

ENCODINGS = ["utf_8", "gb18030", "cp950", "utf_16"]
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def decode(data: bytes) -> str:
    # At its default threshold, the library misreads up to 8% of short GBK files.
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if best is None:
        raise WenmaiError(
            "It is not text in UTF-8, UTF-16, GBK or Big5. Save it as UTF-8.",
            "该文件不是 UTF-8、UTF-16、GBK 或 Big5 编码的文本。请另存为 UTF-8。",
        )
    text = str(best)
    if not text.strip():
        raise WenmaiError("The file is empty.", "文件为空。")
    return text


def check_characters(text: str, en: str, zh: str) -> None:
    """Refuse what XML cannot hold. `en` and `zh` name the text's place."""
    if found := NOT_XML.search(text):
        code, at = f"U+{ord(found.group()):04X}", found.start() + 1
        raise WenmaiError(
            f"Character {at} is the control character {code}. Remove it.",
            f"第 {at} 个字符是控制字符 {code}，请删除。",
        ).at(en, zh)
