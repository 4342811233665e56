"""The part of a corpus that a document came in: train, dev or test."""

from collections.abc import Sequence

SPLITS = {
    **dict.fromkeys(("train", "training", "训练", "训练集", "訓練", "訓練集"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("开发集", "開發集", "验证", "验证集", "驗證", "驗證集"), "dev"),
    **dict.fromkeys(("test", "testing", "测试", "测试集", "測試", "測試集"), "test"),
}


def split_named(name: object) -> str:
    """“train”, “dev” or “test”, or “” if `name` is not one of their usual names."""
    return SPLITS.get(name.strip().casefold(), "") if isinstance(name, str) else ""


def split_of(folders: Sequence[str]) -> str:
    """The innermost folder that names a part decides. A zip counts as a folder."""
    named = (split_named(folder.casefold().removesuffix(".zip")) for folder in reversed(folders))
    return next(filter(None, named), "")
