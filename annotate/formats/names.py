"""Names for exported files."""

import re
from collections import Counter
from pathlib import PurePosixPath

UNSAFE = re.compile(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]')
MAX_STEM_BYTES = 200


def safe_stem(name: str) -> str:
    """`name`, changed as little as it takes to be a file's name on any system."""
    stem = UNSAFE.sub("_", name).encode()[:MAX_STEM_BYTES].decode(errors="ignore")
    return stem.strip(". ") or "_"


def stem_of(source: str) -> str:
    return safe_stem(PurePosixPath(source.replace("\\", "/")).stem)


class UniqueNames:
    """Gives a.xml, then a-2.xml: no file overwrites another, even where case is ignored."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def take(self, stem: str, suffix: str) -> str:
        name = stem
        while self._uses[name.casefold()]:
            self._uses[stem.casefold()] += 1
            name = f"{stem}-{self._uses[stem.casefold()]}"
        self._uses[name.casefold()] += 1
        return name + suffix
