"""The lines above and below an article that are about it: labelled fields, bylines and credits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from annotate.formats.left_out import LeftOut
from annotate.formats.options import fold
from annotate.messages import tr

KEPT_AS_METADATA = tr("Kept as metadata")
WITHIN = 20  # lines of either end
MAX_LENGTH = 80  # of a line, unless it is an address or stands above a “content:” line

# Labels are compared as `fold` gives them: in lower case and simplified characters.
TITLE_LABELS = ("title", "headline", "标题", "题目")
TEXT_LABELS = ("content", "text", "body", "正文", "内容", "全文")
CREDIT_LABELS = (
    "(?:责任|值班|执行|本文|本期|文字|图片|网络|实习|美术)?编辑|责编|主编|美编|校对|[审初复终][核审校]|[一二三]审"
    "|监制|排版|供稿|撰稿|撰文|摄影|翻译|编译|(?:本文|原文)?作者|(?:文章|信息|稿件|资料|图片|本文)?来源|稿源|出处"
    "|原标题|(?:原文)?链接|网址|关键[词字]|标签|author|editor|source|url|link|keywords?|tags?"
)
HEADER_LABELS = (
    "(?:发布|发表|更新|发稿)?(?:时间|日期)|分类|类别|栏目|频道|编号|副标题|浏览(?:次数|量)?|点击(?:数|量)?"
    "|阅读量?|字号|category|channel|class|label|topic|date|time|pub\\w*|(?:doc|news)?_?id|subtitle"
)
ROLES = "记者|通讯员|实习生|评论员|撰稿人"
PAIR = re.compile(r"[【\[]?([^\W\d][\w ]{0,19}?)\s*(?:[:：]|[】\]][:：]?)\s*(.*)")
CREDIT = re.compile(rf"(?:^|(?<=[\s|｜/，,；;]))({CREDIT_LABELS})\s*[:：|｜丨/]")
HEADER = re.compile(rf"(?:^|(?<=[\s|｜/，,；;]))({CREDIT_LABELS}|{HEADER_LABELS})\s*[:：|｜丨]")
NAMES = r"[\u4e00-\u9fff·]{2,4}(?:[\s、，,/]+[\u4e00-\u9fff·]{1,7}){0,8}"
OUTLET = r"(?:\w{0,10}[报社网台刊])?(?:驻\w{1,6})?(?:特约|特派|见习|实习|首席|全媒体)?"
BYLINE = re.compile(
    rf"[□■●◎]?\s*(?:{OUTLET}(?:{ROLES})[\s:：/]+{NAMES}|本[报刊台网](?:{ROLES})[\u4e00-\u9fff]{{2,3}}"
    rf"|(?:文|图|图文|文/图|作者|{CREDIT_LABELS})[\s/／|｜丨]+{NAMES}|{NAMES}\s*[/／\s](?:文|摄|图))"
    r"\s*(?:报道|摄)?"
)
TIMESTAMP = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?:\s*\d\d?:\d\d(?::\d\d)?)?")
LAST_BRACKET = re.compile(r"(?<=[。！？”])\s*([（(【\[][^（()）【】\[\]]{1,40}[）)】\]])$")
SENTENCE_MARKS = re.compile("[。！？]")
BRACKETS = ("（）", "()", "【】", "[]")


@dataclass
class Credited:
    """An article's lines, less those that were about it."""

    lines: list[str] = field(default_factory=list)
    title: str = ""
    metadata: dict[str, str] = field(default_factory=dict)
    left_out: list[LeftOut] = field(default_factory=list)

    def take(self, line: str, fields: dict[str, str]) -> None:
        for key, value in fields.items():
            self.metadata[key] = f"{self.metadata[key]} {value}" if key in self.metadata else value
        self.left_out.append(LeftOut(line, KEPT_AS_METADATA))


def find_credits(lines: Sequence[str]) -> Credited:
    found = Credited()
    _read_top(lines, found)
    _read_bottom(found)
    return found if found.lines else Credited(list(lines))


def is_credit(line: str) -> bool:
    """Whether it may stand below an article."""
    return bool(_fields(line, CREDIT))


def is_header(line: str) -> bool:
    """Whether it may stand between a headline and its article."""
    return bool(_fields(line, HEADER) or _timestamp(line))


def _read_top(lines: Sequence[str], found: Credited) -> None:
    """Down to the first paragraph. Where a line is labelled as the text, all above it is header."""
    pairs = [PAIR.fullmatch(line) for line in lines[:WITHIN]]
    labels = [fold(pair[1]) if pair else "" for pair in pairs]
    text_at = next((at for at, label in enumerate(labels) if label in TEXT_LABELS), -1)
    if any(not pairs[at] and "。" in lines[at] for at in range(text_at)):
        text_at = -1
    for at, (line, pair) in enumerate(zip(lines, pairs, strict=False)):
        if pair and at == text_at:
            found.lines += [*filter(None, [pair[2]]), *lines[at + 1 :]]
            return
        if pair and labels[at] in TITLE_LABELS and not found.title and pair[2]:
            found.title = pair[2]
        elif fields := _fields(line, HEADER) or (at > 0 and _timestamp(line)):
            found.take(line, fields)
        elif pair and (at < text_at or (found.title and pair[1].isascii() and "。" not in line)):
            found.take(line, {pair[1]: pair[2]})
        elif "。" in line or len(line) > MAX_LENGTH:
            found.lines += lines[at:]
            return
        else:
            found.lines.append(line)
    found.lines += lines[WITHIN:]


def _read_bottom(found: Credited) -> None:
    lines = found.lines
    credits: list[tuple[str, dict[str, str]]] = []
    while len(lines) > 1 and len(credits) < WITHIN and (fields := _fields(lines[-1], CREDIT)):
        credits.append((lines.pop(), fields))
    last = LAST_BRACKET.search(lines[-1]) if lines else None
    if last and (fields := _fields(last[1], CREDIT)):
        lines[-1] = lines[-1][: last.start()]
        credits.append((last[1], fields))
    for line, fields in reversed(credits):
        found.take(line, fields)


def _fields(line: str, labelled: re.Pattern[str]) -> dict[str, str]:
    """What a line such as “来源：某报 作者：某某” or “本报记者 某某” says, or nothing."""
    is_address = "://" in line and len(line) < 1000
    if (len(line) > MAX_LENGTH and not is_address) or SENTENCE_MARKS.search(line):
        return {}
    if line[0] + line[-1] in BRACKETS:
        line = line[1:-1].strip()
    folded = fold(line)
    labels = list(labelled.finditer(folded))
    before = line[: labels[0].start()].strip() if labels else line
    if not before:
        fields = {}
    elif BYLINE.fullmatch(fold(before)):
        fields = {"byline": before}
    elif not (labels and (fields := _timestamp(before))):
        return {}
    ends = [*(label.start() for label in labels[1:]), len(line)]
    for label, end in zip(labels, ends, strict=False):
        fields[line[label.start() : label.end(1)]] = line[label.end() : end].strip(
            " \u3000|｜，,；;"
        )
    return fields


def _timestamp(text: str) -> dict[str, str]:
    return {"date": text} if TIMESTAMP.fullmatch(text) else {}
