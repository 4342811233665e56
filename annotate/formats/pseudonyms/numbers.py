"""Finds ID, phone, bank card and number-plate numbers, and street addresses, in folded text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from annotate.formats.pseudonyms.names import HAN

HIDDEN = "×"


class Found(NamedTuple):
    start: int
    end: int
    type: str


def _number(pattern: str) -> str:
    """Not a piece of a longer one, nor an amount."""
    return rf"(?<![0-9A-Za-z])(?<![0-9]\.)({pattern})(?![0-9]|\.[0-9]|[余多]?[元万克吨])"


def _after(cues: str, pattern: str) -> str:
    return rf"(?:{cues})(?:号码|字号|编号|号)?[为是系：（“「]{{0,3}}{_number(pattern)}"


BORN = r"(?:0[1-9]|1[0-2])[0-3]\d"
PROVINCES = "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼"
PLATE = r"[A-Za-z\d]{5,6}(?![A-Za-z\d])|[A-Za-z\d]{4}(?=[挂学警港澳])"
# The first that matches a place counts. Its group is what gets hidden.
NUMBERS = [
    (name, re.compile(pattern, re.ASCII))
    for name, pattern in (
        ("id", _number(rf"[1-8]\d{{5}}(?:19|20)\d\d{BORN}\d{{3}}[\dXx]")),
        (
            "id",
            _after("身份证|身份|身分证|统一|护照|证件|驾驶证|通行证", r"[A-Z]{0,2}\d{7,18}[Xx]?"),
        ),
        ("id", _number(rf"[1-8]\d{{7}}{BORN}\d{{3}}|[A-Z][12]\d{{8}}|[A-Z]\d{{6}}（[\dA]）")),
        ("card", _after("卡|账户|帐户|账|帐|存折", r"\d[\d-]{10,26}\d")),
        ("card", _number(r"[3-69]\d{15,18}|\d{4}(?:-\d{4}){3}(?:-\d{1,3})?")),
        ("phone", _number(r"(?:\+?86-?)?1[3-9]\d-?\d{4}-?\d{4}|09\d\d-?\d{3}-?\d{3}")),
        ("phone", _number(r"(?:0\d{2,3}[-—－]|（0\d{2,3}）)\d{3,4}-?\d{4}")),
        ("phone", _after("电话|手机|座机|传真|门号|联系方式|号码", r"\d[\d-]{5,11}\d")),
        ("phone", _after("微信|QQ|qq", r"[A-Za-z\d][\w-]{4,19}")),
        ("plate", rf"[{PROVINCES}][A-Za-z][·•.-]?(?!\w*[Xx]{{2}})(?=[A-Za-z]*\d)({PLATE})"),
        ("plate", _after("车牌|牌照|车号|号牌", r"[A-Z\d]{2,4}-[A-Z\d]{2,4}|[A-Z]{2}\d{3,4}")),
    )
]

COUNT = (
    "(?:[A-Za-z]?[0-9]{1,5}(?:[-之][0-9]{1,4}){0,2}[A-Za-z]?|(?<![A-Z])[A-WYZ]"
    "|[一二三四五六七八九十]{1,3})"
)
UNIT = "号楼|号院|单元|[号幢栋座室楼层组弄巷段排户邻队]"
UNITS = re.compile(f"(?:附?{COUNT}(?:{UNIT}))+(?:[0-9]{{3,4}}(?![0-9年元克余.]))?")
COUNTED = re.compile(f"({COUNT})(?:{UNIT}|$)")
DWELLING = re.compile("[号幢栋室]|单元|[0-9][座弄]")
STREET = (
    "大道|大街|胡同|小区|花园|家园|公寓|大厦|新村|社区|广场|宿舍|家属院"
    "|[路街道巷弄里村苑园屯庄城府庭湾]"
)
STREET_END = re.compile(f"(?:{STREET})[东西南北中]?[段区]?$")
# What stands before a street's own name.
BEFORE_STREET = re.compile(
    ".*(?:街道办事处|街道|(?<![小社])区|住所地?|户籍地"
    f"|[省市县镇乡旗在于至到的住址从往经即系为及与将把对该其处某]|[^{HAN}])",
    re.DOTALL,
)
# Where someone lives, a village or a street is enough to find them.
HOME = re.compile(
    f"(?:[，。；现暂家租居]住|住址|住所地?|户籍地|户籍所在地|居住地)[{HAN}：]{{0,30}}?[县市区旗镇乡]"
    f"((?:(?![县市区旗镇乡])[{HAN}]){{1,8}}?)(村|小区|社区|路|街)"
    f"(?:{COUNT}([组队社]))?(?=[，。；）]|$)"
)
MAX_STREET = 12
NOT_A_HOUSE = re.compile("线|口|桥|电线|路灯|文件|令|公告|车厢|库|柴油|汽油")


def find_numbers(text: str) -> Iterator[Found]:
    for name, pattern in NUMBERS:
        for found in pattern.finditer(text):
            yield Found(*found.span(1), name)


def find_addresses(text: str) -> Iterator[tuple[Found, str]]:
    """Each with what takes its place. The town stays, and so does a street without a number."""
    for found in UNITS.finditer(text):
        start, end = found.span()
        before = text[max(0, start - MAX_STREET) : start]
        street = STREET_END.search(before)
        if not DWELLING.search(found[0]) or NOT_A_HOUSE.match(text, end):
            continue
        numbers = COUNTED.sub(lambda one: HIDDEN * 2 + one[0][len(one[1]) :], found[0])
        if street:
            lead = BEFORE_STREET.match(before, 0, max(0, street.start() - 1))
            name = before[lead.end() if lead else max(0, street.start() - 3) : street.start()]
            name = name if re.fullmatch(f"[{HAN}]+", name) and "某" not in name else ""
            first = start - len(street[0]) - len(name)
            yield Found(first, end, "address"), HIDDEN * 2 * bool(name) + street[0] + numbers
        elif len(COUNTED.findall(found[0])) > 1 or found[0].endswith("室"):
            yield Found(start, end, "address"), numbers
    for found in HOME.finditer(text):
        if "某" not in found[1]:
            new = "".join(HIDDEN * 2 + unit for unit in found.groups()[1:] if unit)
            yield Found(found.start(1), found.end(), "address"), new
