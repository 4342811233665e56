import { defineStrings, type Translation } from "../../i18n";

const en = {
  export: {
    format: "Format",
    new: "New release",
    hint: "A release never changes, and can be downloaded again. Its manifest lists counts, agreement, checksums and models.",
    nameHint: "v1, v2 and so on, if left empty",
    split: "Split into train, dev and test",
    parts: {
      train: "Train",
      dev: "Dev",
      test: "Test",
    },
    seed: "Seed",
    leftOut: "Left out: {{disputed}} disputed, {{incomplete}} waiting for an answer",
    unsettled: "In dispute, and left out until reviewed: {{count}}.",
    start: "Make release",
    download: "Download zip ({{format}})",
    exported: "Exported",
    balanceBy: "Balance by",
    bySize: "Length only",
    balanced: "Balanced by {{key}}",
    fixedHint: "A text that has a fixed part stays in it. These shares are of the other texts.",
    perAnnotator: "Add each annotator’s own answers",
    perAnnotatorHint: "One folder a person, with disputed texts too.",
    anonymous: "Replace their names with annotator-1, annotator-2 and so on",
    people_one: "The answers of 1 annotator",
    people_other: "The answers of {{count}} annotators",
    flagged_one: "It holds 1 flagged text.",
    flagged_other: "It holds {{count}} flagged texts.",
    empty: "{{part}} is empty.",
    keep: "Keep this draw",
    keepSure:
      "Fix each text in the part that it has in “{{name}}”? Later releases keep it there, and retraining does not learn from dev or test.",
    kept_zero: "Each of its texts had a fixed part already.",
    kept_one: "1 text now has a fixed part.",
    kept_other: "{{count}} texts now have a fixed part.",
    delete: "Delete",
    deleteSure:
      "Delete the release “{{name}}” and its zip for good? The texts and annotations stay.",
  },
};

const zh: Translation<typeof en> = {
  export: {
    format: "格式",
    new: "新建发布",
    hint: "发布一经生成便不再改变，可随时重新下载。其清单列出数量、一致性、校验和以及所用模型。",
    nameHint: "留空则依次命名为 v1、v2……",
    split: "划分训练集、开发集和测试集",
    parts: {
      train: "训练集",
      dev: "开发集",
      test: "测试集",
    },
    seed: "随机种子",
    leftOut: "未收入：{{disputed}} 篇有分歧，{{incomplete}} 篇未答完",
    unsettled: "另有 {{count}} 篇存在分歧，审核之前不会收入。",
    start: "生成发布",
    download: "下载 zip（{{format}}）",
    exported: "已导出",
    balanceBy: "分层依据",
    bySize: "仅按长度",
    balanced: "按“{{key}}”分层",
    fixedHint: "已固定子集的文本保持不变，以上比例只用于其余文本。",
    perAnnotator: "附上每位标注员各自的答案",
    perAnnotatorHint: "每人一个文件夹，含有分歧的文本。",
    anonymous: "用 annotator-1、annotator-2 等代替姓名",
    people_other: "含 {{count}} 位标注员的答案",
    flagged_other: "其中 {{count}} 篇文本带有标记。",
    empty: "{{part}}为空。",
    keep: "保留此划分",
    keepSure:
      "将每篇文本固定在它于“{{name}}”中所属的子集？此后的发布将沿用该划分，重新训练不会学习开发集和测试集。",
    kept_zero: "其中每篇文本都已有固定的子集。",
    kept_other: "{{count}} 篇文本的子集已固定。",
    delete: "删除",
    deleteSure: "永久删除发布“{{name}}”及其 zip？文本和标注不受影响。",
  },
};

export const { t, useLocale } = defineStrings("releases", en, zh);
