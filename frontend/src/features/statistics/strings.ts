import { defineStrings, type Translation } from "../../i18n";

const en = {
  statistics: {
    of: "Count",
    now: "The finished work as it stands",
    release: "Release {{name}}",
    by: "Break down by",
    part: "Train, dev and test",
    nothing: "Nothing is finished yet.",
    intervals:
      "Of all pairs of independent answers, open disputes included. A pair is left out if an answer was not independent, or if its text waits for another answer or is withdrawn. An interval comes from drawing the texts anew 1,000 times, and needs at least five.",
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
    intervals:
      "计入所有独立完成的答案对，包括尚未解决的分歧。答案并非独立完成、文本尚未答完或已撤下的，不计入。置信区间由对文本重抽样 1,000 次得出，至少需要五篇。",
  },
};

export const { useLocale } = defineStrings("statistics", en, zh);
