import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.predicate.segmenting import fragments, sentences


def cut(function, text):
    return "|".join(text[start:end] for start, end in function(text))


@pytest.mark.parametrize(
    "text",
    [
        "窃得人民币3，000元，|后逃离。",
        "查获毒品1.25克，|共1,200包。",
        "当日17:30，|他到家；|18：05离开。",
        "他说：|“快走，别回头。”随后离开。",
        "王某（男，殁年35岁)倒地，|后死亡。",
        "他喊：|“快走，|没有后引号。",
    ],
)
def test_no_fragment_ends_inside_a_number_a_time_a_quotation_or_a_bracket(text):
    assert cut(fragments, text.replace("|", "")) == text


@pytest.mark.parametrize(
    "text",
    [
        "重1.25克。|价值3，000元！|是吗？",
        "他说：“快走。别回头。”|随后离开。",
        "王某（男。殁年35岁）倒地。|后死亡。",
        "他大喊“快跑！”，众人散去。|他说“别动！”并举起刀。",
        "当晚20: 30，他到家。|次日8： 05离开。",
        "他走进店里。|“把门关上！”他对店员喊道。|店员照办。",
        "“你是谁？”王某问，他没有回答。",
        "“快走。”|王某说：“不走。”|李某大声叫好。",
        "“快走！”|众人散去。",
    ],
)
def test_nor_does_a_sentence(text):
    assert cut(sentences, text.replace("|", "")) == text


@given(st.text('甲𠮷1，。：“”（）" \n'))
def test_no_text_is_dropped(text):
    assert cut(fragments, text).replace("|", "") == text
    assert "".join(cut(sentences, text).replace("|", "").split()) == "".join(text.split())
