"""The set phrases by which a judgment opens and closes its facts, in simplified characters."""

import re

# The traditional forms of the characters below. One for one, so offsets stay as they are.
SIMPLIFY = str.maketrans(
    "經審現復複覆確認還訴機關檢書稱與實證証據為爲決辯護對無異議當請責構項節筆錄鑒鑑陳"
    "單視聽資報説說訊問記戶屬針開舉見該於時過獲觸變補後從師並併覈讀",
    "经审现复复复确认还诉机关检书称与实证证据为为决辩护对无异议当请责构项节笔录鉴鉴陈"
    "单视听资报说说讯问记户属针开举见该于时过获触变补后从师并并核读",
)


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


_CLAUSE = r"[^\s，。；：]"  # a character within one
_PAUSE = r"[：:，,\s]"
_FIGURE = r"(?:[一二三四五六七八九十]{1,3}|\d{1,3})"
_NUMBER = rf"(?:(?:[（(]{_FIGURE}[）)]、?|{_FIGURE}[、.．]|第{_FIGURE}[起宗节笔][，,：:、]?)\s?)"
_DATE = r"(?:[\d〇○零一二三四五六七八九×]{4}\s?年|同[年月日])"
_COURT = r"(?:(?:本院|现|经|法庭|二审|再审|重审|公开|开庭|依法|庭审|审理|审查|复核)，?){1,6}"
_ACCUSER = (
    rf"(?:(?![对就]|关于|被告|辩护|根据|证实){_CLAUSE}){{0,30}}?"
    rf"(?:检察分?院|公诉机关|检察机关|起诉书|自诉人{_CLAUSE}{{0,8}}?)"
)
_THE_FACTS = rf"(?:认定|证明|证实)?(?:上述|以上|前述){_CLAUSE}{{0,10}}?事实"

# What opens a section.
ADDITION = _any(
    r"(?:本院)?(?:[另又再还]|同时)经?(?:审理)?查(?:明|(?=[：:，,]))",
    r"经查明",
)
FINDING = _any(
    rf"{_NUMBER}?{_COURT}查明(?!的事实[清属])",
    rf"{_NUMBER}?{_COURT}确认(?={_PAUSE}|的?事实如下|如下|以下)",
    rf"(?:本院|经审理|本院经审理)认定(?={_PAUSE}|的?事实如下|如下|以下)",
)
LOWER_FINDING = _any(
    rf"(?:原判决?|原?[原一]审(?:判决|法院)?|{_CLAUSE}{{0,20}}人民法院(?:判决)?)"
    rf"[另又还]?(?:经?审理)?(?:认定|查明){_PAUSE}"
)
CHARGE = _any(
    rf"{_ACCUSER}(?:起诉书?|依法|当庭|[补追][充加]|变更|[另又还]){{0,3}}"
    r"(?:指控|诉称)(?!的(?!(?:犯罪)?事实如下))"
)
INTRODUCTION = re.compile(rf"称?{_PAUSE}")
# A sentence that names the charge without telling it.
FORMALITY = _any(
    r"提起(?:公诉|控诉)|成立|事实清楚|证据不足",
    r"指控[^，。]{0,30}(?:犯|构成)[^，。]{0,30}罪(?:一案|[，。])",
)
# A finding that only points back.
SAME_AS_BEFORE = _any(
    r"[^。]{0,30}[与同和][^。]{0,30}?(?:指控|起诉书|原判|原审|一审)[^。]{0,30}?(?:一致|相同|无异)",
    r"[^。]{0,30}(?:指控|认定)的[^。]{0,10}事实[^。]{0,6}(?:属实|清楚)",
)

# What closes one.
EVIDENCE = _any(
    _THE_FACTS,
    r"(?:该|此|本)[起节宗笔项]?(?:犯罪)?事实[，,]?\s?有",
    r"(?:认定|证明)[^，。]{0,12}的证据|(?:上述|以上)证据|证据(?:如下|有?[：:])",
    r"(?:针对|为证[实明]|为支持|对于?|就)(?:上述|以上|其|所|起诉书?){0,3}指控",
    r"(?:公诉机关|公诉人|检察机关|该院)[^，。]{0,12}(?:为证[实明]|提[供交]了|出示|宣读|讯问|举[证出])",
)
ARGUMENT = _any(
    r"并?(?:据此，?)?(?:本院|公诉机关|公诉人|检察机关|该院|原判|[原一]审)?(?:据此|经审[理查])?认为",
    rf"(?:{_CLAUSE}{{0,20}}(?:检察院|法院)|公诉机关|公诉人)(?:经审[理查]|判决)?(?:认为|建议)",
    r"[二三四五各]?(?:被告人|被告单位|上诉人)[^。]{0,40}?"
    r"(?:对[^。]{0,12}(?:指控|起诉书)|辩解?称|上诉(?:称|提出|理由))",
    rf"(?:其|指定|{_CLAUSE}{{0,12}}的)?辩护(?:人|律师)",
    r"(?:庭审中|在?开庭审理过程中)，|宣判后|关于[^。]{0,60}(?:指控|辩解|辩护意见)",
)
# The end of a charge.
CONCLUSION = _any(
    r"追究[^，。]{0,20}刑事责任|[提诉]请(?:本院|法院|依法)",
    r"行为[均已]{0,2}(?:触犯了?《|构成[^，。]{1,20}罪)",
)
REASONING = re.compile(r"本院(?:经审[理查])?认为")
# Where a sentence must end although it lacks its full stop.
RUN_ON = _any(
    rf"(?<=\s)(?={ADDITION.pattern}|{FINDING.pattern}|{CHARGE.pattern}|{_THE_FACTS}|本院认为)",
    rf"(?<=[，；,;”）)])(?={_THE_FACTS}[，,]?\s?[有由]|本院认为)",
)

# What tells the next count from the next piece of evidence.
COUNT = re.compile(_NUMBER)
HEADING = re.compile(rf"(?<!\S){_NUMBER}{_CLAUSE}{{1,40}}(?:罪|事实|部分)(?=\s)")
DATED = re.compile(rf"{_NUMBER}?(?:{_CLAUSE}{{0,16}}?[于自在从])?{_DATE}")
LIST_FOLLOWS = re.compile(r"(?![上以][述上]证据|.*等证据).*(?:[：:]|下列|如下|以下)")
EXHIBIT = re.compile(
    r"[^，。：]*?(?:证[言人实明据]|[书物]证|供述|供称|陈述|笔录|鉴定|报告|清单|照片|记录|视听"
    r"|资料|材料|说明|[案获]经过|登记表|户籍|[决认]定书|判决书)"
)
