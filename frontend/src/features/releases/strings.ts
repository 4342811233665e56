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
  },
};

export const { t, useLocale } = defineStrings("releases", en, zh);
