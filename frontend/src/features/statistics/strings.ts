import { defineStrings, type Translation } from "../../i18n";

const en = {
  statistics: {
    of: "Of",
    now: "The finished work as it stands",
    release: "Release {{name}}",
    by: "By",
    part: "Train, dev and test",
    nothing: "Nothing is finished yet.",
    intervals:
      "Of independent answers. An interval comes from drawing the texts anew 1,000 times, and needs at least five.",
  },
};

const zh: Translation<typeof en> = {
  statistics: {
    of: "统计对象",
    now: "当前已完成的标注",
    release: "发布 {{name}}",
    by: "分组",
    part: "训练、开发、测试集",
    nothing: "还没有完成的文本。",
    intervals: "只计独立完成的答案。置信区间由对文本重抽样 1,000 次得出，至少需要五篇。",
  },
};

export const { useLocale } = defineStrings("statistics", en, zh);
