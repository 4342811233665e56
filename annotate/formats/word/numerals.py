"""A number in each of the forms that Chinese documents use (ST_NumberFormat, §17.18.59)."""

import re

SERIES = {
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "decimalEnclosedFullstop": "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
}
DIGITS = {"decimalFullWidth": "０１２３４５６７８９", "ideographDigital": "〇一二三四五六七八九"}
LEGAL = {
    "chineseLegalSimplified": "零壹贰叁肆伍陆柒捌玖拾佰仟",
    "ideographLegalTraditional": "零壹貳參肆伍陸柒捌玖拾佰仟",
}
COUNTING = "零一二三四五六七八九十百千"
ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def numeral(number: int, form: str) -> str:
    """Plain digits stand in where a form is unknown or has no such number."""
    if form == "none":
        return ""
    if not 0 < number < 10_000:
        return str(number)
    if number <= len(SERIES.get(form, "")):
        return SERIES[form][number - 1]
    if form in DIGITS:
        return "".join(DIGITS[form][int(digit)] for digit in str(number))
    if form in LEGAL or "Counting" in form:
        return re.sub("^一十", "十", _counted(number, LEGAL.get(form, COUNTING)))
    if form.endswith(("Letter", "Roman")):
        repeats, letter = divmod(number - 1, 26)
        text = _roman(number) if form.endswith("Roman") else chr(ord("A") + letter) * (repeats + 1)
        return text.lower() if form.startswith("lower") else text
    return f"{number:02}" if form == "decimalZero" else str(number)


def _counted(number: int, signs: str) -> str:
    units = ["", *signs[10:]]
    digits = [int(digit) for digit in reversed(str(number))]
    parts = [signs[digit] + (units[at] if digit else "") for at, digit in enumerate(digits)]
    return re.sub("零+", "零", "".join(reversed(parts))).rstrip("零")


def _roman(number: int) -> str:
    text = ""
    for letters, worth in ROMAN.items():
        count, number = divmod(number, worth)
        text += letters * count
    return text
