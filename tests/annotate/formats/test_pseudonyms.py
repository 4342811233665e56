"""Every person, number and address here is fictional."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.formats.pseudonyms.replacing import Pseudonyms, Wishes

CHANGE = re.compile(r"\[(.*?)>(.*?)\]", re.DOTALL)


def replaced(text, **wishes):
    return Pseudonyms([text], wishes=Wishes(**wishes)).replaced(text)


@pytest.mark.parametrize(
    "marked",
    [
        "被告人[张建国>张某甲]伙同[张丽>张某乙]盗窃。[张建国>张某甲]将赃物交给[李明>李某]。",
        "被告人[欧阳文博>欧阳某]与[司马燕>司马某]、[陈林秀英>陈某]发生争执。",
        "被告人[热合曼·卡德尔>热某]将钱交给[阿依古丽·买买提>阿某]。后[热合曼>热某]逃离。",
        "被告人[木沙·伊斯马义>木某]于2031年到案。",
        "被害人[次旦卓嘎>次某]报警。证人[吉克阿木>吉某]的证言证实了经过。",
        "被告人[陳志豪>陳某]於民國110年間竊取告訴人[黃淑惠>黃某]之機車，[陳志豪>陳某]隨即逃逸。",
        "被告人[王强>王某甲]，曾用名[王小强>王某乙]，绰号“[眼镜>某某]”。“[眼镜>某某]”抓到一条眼镜蛇。",
        "当晚，[孙浩然>孙某]驾车离开，途中给[唐晓芸>唐某]打电话，让[邱峰>邱某]到[郝敏>郝某]家中取钱。",
        "有证人[刘芳>刘某]、[高峰>高某]、[江涛>江某]、[黄金宝>黄某]的证言。当时是交通高峰期。",
        "被告人[方向>方某]，男。[方向>方某]驾车沿由东向西方向行驶。",
        "审　判　长　　[周　敏>周某]\n人民陪审员　　[吴国栋>吴某]\n书　记　员　　[林　悦>林某]",
        "被告人[赵德\n柱>赵某\n]到案。[赵德柱>赵某]认罪。",
        "被告人张某甲、张某与被害人[张海涛>张某乙]互殴，致[张海涛>张某乙]轻伤。",
        "被告人[何俊杰>何某]说：“[俊杰>何某]是我。”",
        "被告人[JOHN SMITH>某某]，男。[JOHN SMITH>某某]入境。",
        "公民身份号码[11010519491231002X>××××××××××××××××××]，电话[138 0000 1111>×××××××××××]。",
        "转入卡号为[６２２２０２００００１１１１２２２２３>×××××××××××××××××××]的银行卡，座机[0571-88880000>×××××××××××××]。",
        "微信号[abc_2031>××××××××]。被告人[王胜利>王某]向[李国家>李某]借款，杨局长在场。",
        "驾驶浙A[12B45>×××××]号轿车与粤B·[D12345>××××××]相撞。車牌號碼[ABC-1234>××××××××]號。",
        "住杭州市西湖区[文三路100号3幢2单元502室>××路××号××幢××单元××室]。",
        "户籍地云南省砚山县平远镇[莲花塘村三组>××村××组]，住臺北市大安區[和平東路二段106巷5號3樓>××路××段××巷××號××樓]。",
    ],
)
def test_people_numbers_and_addresses_are_replaced_once_and_for_all(marked):
    after = CHANGE.sub(r"\2", marked)
    assert replaced(CHANGE.sub(r"\1", marked)) == after
    assert replaced(after) == after


@pytest.mark.parametrize(
    "text",
    [
        "公诉机关金华市婺城区人民检察院。被告人于2031年3月向本院投案，被害人家属表示谅解。",
        "在张家港市杨舍镇李家村的华为手机店、周大福珠宝店和宏达建材有限公司盗窃金项链、苏烟。",
        "（2031）浙0483刑初12345号，价值13800001111元，净重0.13800001111克，依照第264条。",
        "被告人当庭自愿认罪，其辩护人关于从轻处罚的意见，本院予以采纳。证人证言能够相互印证。",
        "沿中山路行驶至地铁2号线，在5号库取走1号白色晶体。被告人王某某、李某1、赵×在场。",
        "原告与被告签订合同。被告应于本判决生效后十日内支付原告货款，第三人承担连带责任。",
    ],
)
def test_places_firms_amounts_and_words_stay(text):
    assert replaced(text) == text


def test_a_person_adds_and_spares_names():
    text = "被告人张建国与大头在河边见到李明。审判长周敏，审判员吴国栋、林悦"
    after = replaced(text, add=["大头"], spare=["李明"], keep_officials=True)
    assert after == "被告人张某与大某在河边见到李明。审判长周敏，审判员吴国栋、林悦"


def test_more_people_of_one_surname_than_there_are_stems_stay_apart():
    names = [f"王{one}{other}" for one in "志文国" for other in "强军明华"]
    after = replaced(f"证人{'、'.join(names)}的证言")
    assert len(set(after[2:-3].split("、"))) == len(names)
    assert not any(name in after for name in names)


def test_titles_and_fields_get_the_pseudonyms_of_the_text():
    text = "某某县人民法院认定被告人张建国、张丽盗窃。"
    about = {"标题": text[:14], "张丽": ["张丽案.txt"], "当事人": "郝敏;邱峰", "电话": 13800001111}
    assert Pseudonyms([text], about).replaced(about) == {
        "标题": "某某县人民法院认定被告人张某甲",
        "张某乙": ["张某乙案.txt"],
        "当事人": "郝某;邱某",
        "电话": "×" * 11,
    }


PIECES = [
    "被告人",
    "张伟",
    "欧阳",
    "·",
    "阿里木",
    "、",
    "某",
    " ",
    "\n",
    "路",
    "12号",
    "绰号“",
    "”",
]


@given(st.lists(st.sampled_from([*PIECES, "13800001111", "住", "市", "村"]) | st.text(max_size=2)))
def test_replacements_are_in_order_and_quote_their_text(pieces):
    text, reached = "".join(pieces), 0
    for one in Pseudonyms([text], {"name": text[:5]}).replacements(text):
        assert reached <= one.start < one.end
        assert text[one.start : (reached := one.end)] == one.old
