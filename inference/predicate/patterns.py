"""What a word's form says: whether it can be a head, and of which pattern.

The editor has the same rules. Both run the cases in tests/cases/head_patterns.json.
"""

import re

from inference.schemes import Form, Scheme

CHINESE = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]+")


def is_letter(character: str) -> bool:
    """Chinese characters count, and so do those too new for Python to know."""
    return character.isalnum() or "\U00020000" <= character < "\U00040000"


def can_be_head(word: str) -> bool:
    """Punctuation, symbols and white space alone cannot."""
    return any(map(is_letter, word))


def pattern_by_form(word: str, *, scheme: Scheme) -> str:
    """The scheme's first pattern whose form the word has, or else its default."""
    fitting = (label.name for label in scheme.labels if label.form and _has(word, label.form))
    return next(fitting, scheme.default)


def settle_pattern(word: str, guess: str, *, scheme: Scheme) -> str:
    """A repeated form overrules a model's guess: it is certain, and too rare to be learned."""
    by_form = scheme[pattern_by_form(word, scheme=scheme)]
    is_repeated = by_form.form and by_form.form.test == "repeats" and _has(word, by_form.form)
    return by_form.name if is_repeated else guess


def _has(word: str, form: Form) -> bool:
    if form.test == "contains":
        return any(character in form.characters for character in word[1:-1])
    if form.test == "ends_with":
        return len(word) > 1 and word[-1] in form.characters
    return _repeats(word, form.characters)


def _repeats(word: str, links: str) -> bool:
    """比划比划, 看了看 with one of the `links` in its middle, or 跌跌撞撞."""
    half = len(word) // 2
    middle = word[half : len(word) - half]
    is_twice = half > 0 and word[:half] == word[-half:] and middle in ("", *links)
    is_paired = len(word) == 4 and word[::2] == word[1::2]
    return bool(CHINESE.fullmatch(word)) and (is_twice or is_paired)
