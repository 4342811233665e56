"""How the log tells of changes to items. It names them by number, and quotes nothing of them."""

from collections.abc import Sequence

from annotate.projects.documents import Json
from inference.errors import Message

MAX_NAMED = 10


def name_texts(count: int, ids: Sequence[int] = ()) -> Message:
    """By their numbers, if `ids` are just those that were changed, and few."""
    numbers = ", ".join(f"#{pk}" for pk in sorted(ids))
    if not 0 < count == len(ids) <= MAX_NAMED:
        return Message(en=f"Texts: {count}.", zh=f"共 {count} 篇。")
    return Message(en=f"Texts: {numbers}.", zh=f"文本：{numbers}。")


def about(deed: Message, texts: Message) -> Message:
    return {"en": " ".join((deed["en"], texts["en"])), "zh": deed["zh"] + texts["zh"]}


def retitled(item: int) -> Message:
    return about(Message(en="Changed the title.", zh="修改了标题。"), name_texts(1, [item]))


def describe(action: str, texts: Message, given: Json) -> Message:
    person, part = given["person"] or "—", given["part"]
    slots = {"single": 1, "double": 2}.get(action, given["slots"])
    people = Message(
        en=f"Set the number of annotators to {slots}.", zh=f"将标注人数设为 {slots} 人。"
    )
    deeds = {
        "assign": Message(en=f"Assigned to {person}.", zh=f"分配给 {person}。"),
        "unassign": Message(en="Unassigned.", zh="取消了分配。"),
        **dict.fromkeys(("single", "double", "slots"), people),
        "unflag": Message(en="Cleared the flags.", zh="清除了疑问。"),
        "withdraw": Message(en="Withdrew from the corpus.", zh="从语料中撤下。"),
        "restore": Message(en="Restored to the corpus.", zh="恢复到语料中。"),
        "protect": Message(en="Protected.", zh="设为受保护。"),
        "unprotect": Message(en="Lifted the protection.", zh="取消了保护。"),
        "part": Message(en=f"Set the part to {part}.", zh=f"划入 {part}。")
        if part
        else Message(en="Set the part to none.", zh="取消了划分。"),
        "metadata": Message(en="Changed the metadata.", zh="修改了元数据。"),
    }
    return about(deeds[action], texts)
