"""Share buttons and the like inside an article's box, which trafilatura takes for text."""

import re

from annotate.formats.options import fold

MAX_LENGTH = 300
# They are matched against a whole line, as `fold` gives it.
OPENINGS = (
    r"(?:[您你]?[当當]前|[您你](?:现在|所在)?的)(?:所在)?位置|首[页頁]\s*[>›»/→-]",
    r"分享(?:到|至|[:：])|字[号体型級]\W*[大中小t]|[上下]一[篇条则則]\W|正文已结束",
    r"(?:免责[声聲]明|(?:特别|版权|平台)?声明)\s*[:：】]|copyright\b|©",
    r"海量资讯|相关资讯请关注|更多\w{0,6}(?:资讯|内容|新闻)\W?请",
)
PHRASES = (
    r"版[权權]所有(?![者人权權方])|icp[备证]|公网安备|转载请注明|如有侵权\W?请",
    r"未[经經].{0,20}(?:授[权權]|[许許]可|允[许許]).{0,15}[得止][转轉][载載]",
    r"[扫长][码描按][上下]方二维码|请下载.{0,12}(?:app|客户端)",
    r"(?:[请請]|需要|[浏瀏]览器|enable).{0,15}javascript|您的浏览器.{0,6}(?:不支持|无法|过低)",
)
BUTTONS = (
    r"(?:\W*+(?:打印|列印|关闭|關閉|收藏|分享|纠错|返回|本[页頁文]|此页|窗口|[顶頂]部|[大中小]|微[信博])){2,}",
    r"(?:相[关關]|推[荐薦]|[热熱][门門点]|延伸|网友|最新)(?:新[闻聞]|阅读|文章|链接|报道|稿件|推[荐薦]|评论)",
    r"\w{0,4}排行榜?|[广廣]告|分享|打印|正文",
    r"(?:微信)?[扫掃](?:一[扫掃]|码)[^。]{0,20}|点击[^。]{0,12}(?:关注|专题|原文)[^。]{0,30}",
)
FURNITURE = re.compile(
    rf"\W{{0,3}}(?:{'|'.join(OPENINGS)}).*"
    rf"|.{{0,80}}(?:{'|'.join(PHRASES)}).{{0,80}}"
    rf"|\W{{0,9}}(?:{'|'.join(BUTTONS)})\W*"
)


def is_furniture(line: str) -> bool:
    return len(line) <= MAX_LENGTH and bool(FURNITURE.fullmatch(fold(line)))
