import { defineStrings, type Translation } from "../../i18n";
import { withUnitWords } from "../unit";

const en = {
  trace: {
    split: "Split",
    combine: "Combine",
    step: "Step {{number}} of {{total}}",
    result: "Result",
    units: "Current units: {{units}}",
    taken: "Taken",
    rejected: "Rejected",
    yours: "Your decision",
    oneDecision: "One decision",
    same: "The same tree: {{move}}",
    required: "pinned",
    barred: "barred",
    takeInstead: "Take this move instead",
    strip: "The current units",
    modules: "Modules",
    strategies: {
      both: "Both",
      split: "Split only",
      combine: "Combine only",
    },
    at: {
      split: "Split {{confidence}}, after {{leaf}} {{gap}}",
      combine: "Combine {{confidence}}, across the gap after {{leaf}} {{gap}}",
    },
    hints: {
      correct: "Click a figure to make that move. The parse goes on from there.",
      manual: "Re-parsing is off. Turn it on under Tree to make another move here.",
      alone:
        "This is what one module would build around your pins. Nodes that differ from your tree are highlighted.",
    },
    moves: {
      split: "Split into {{left}} and {{right}}",
      combine: "Combine {{left}} with {{right}}",
    },
    how: "Each module rates every gap between the current units, and the more confident one moves. Dotted lines hold units that are still to be joined.",
    howThree:
      "Three units can be joined in only two ways. Splitting one off and combining the other two are one decision.",
    howPinned:
      "Your pins require the moves marked “pinned” and rule out those marked “barred”. The modules rate the rest, given your pins.",
    done: "Each node gets its relation and nucleus.",
    doneLists:
      "Each node gets its relation and nucleus. A list ({{lists}}) takes in a last child of the same relation, unless a pin keeps them apart.",
    empty: "With fewer than three {{leaves}}, there is no choice to make.",
    origin: "This is how model version {{number}} parses the article, given your pins.",
    noChoice: "There was no choice to make here: two units are joined without a step.",
    follow: "Follow only the subtree {{span}}",
    pinned: "Pinned",
    round: {
      number: "Round {{number}} of {{total}}",
      previous: "Previous round (Page Up)",
      next: "Next round (Page Down)",
      leaves: "Joining {{leaves}} {{span}}",
      sentences: "Joining {{total}} sentences ({{leaves}} {{span}})",
      paragraphs: "Joining {{total}} paragraphs ({{leaves}} {{span}})",
      parts: "Joining {{total}} finished parts ({{leaves}} {{span}})",
    },
    position: "Step",
    first: "First step",
    previous: "Previous step",
    playBack: "Play backwards",
    play: "Play",
    pause: "Pause",
    next: "Next step",
    last: "Show the result",
  },
};

const zh: Translation<typeof en> = {
  trace: {
    split: "切分",
    combine: "组合",
    step: "第 {{number}} 步，共 {{total}} 步",
    result: "解析结果",
    units: "当前单元：{{units}}",
    taken: "采纳",
    rejected: "舍弃",
    yours: "您的决定",
    oneDecision: "同一个决定",
    same: "等同于：{{move}}",
    required: "已固定",
    barred: "已排除",
    takeInstead: "改用这一步",
    strip: "当前单元",
    modules: "模块",
    strategies: {
      both: "双向",
      split: "仅切分",
      combine: "仅组合",
    },
    at: {
      split: "切分 {{confidence}}：第 {{gap}} {{nth}}之后",
      combine: "组合 {{confidence}}：第 {{gap}} {{nth}}之后间隙两侧的单元",
    },
    hints: {
      correct: "点击任一数值即可改走那一步，解析会从那里继续。",
      manual: "自动重新解析已关闭。在“篇章树”中打开它，才能在此改走另一步。",
      alone: "这是单个模块依据您的固定项构建的结果，与您的篇章树不同的节点已高亮。",
    },
    moves: {
      split: "切分为 {{left}} 和 {{right}}",
      combine: "将 {{left}} 与 {{right}} 组合",
    },
    how: "两个模块分别为当前单元之间的每个间隙打分，由置信度更高的一方执行。点线连着尚待连接的单元。",
    howThree: "三个单元只有两种连接方式。切出其中一个与组合另外两个，是同一个决定。",
    howPinned:
      "标为“已固定”的动作是您的固定项所要求的，标为“已排除”的与之冲突。两个模块在此前提下为其余动作打分。",
    done: "每个节点都标上了关系和核心。",
    doneLists:
      "每个节点都标上了关系和核心。列表（{{lists}}）的最后一个子节点若是同一关系，便并入其中，除非固定项要求保留。",
    empty: "文章少于三{{counted}}，无需做任何选择。",
    origin: "这是模型版本 {{number}} 依据您的固定项解析本文的过程。",
    noChoice: "这里无需做任何选择：两个单元直接连接，不算一步。",
    follow: "只看子树 {{span}} 的解析过程",
    pinned: "已固定",
    round: {
      number: "第 {{number}} 轮，共 {{total}} 轮",
      previous: "上一轮（Page Up）",
      next: "下一轮（Page Down）",
      leaves: "连接第 {{span}} {{nth}}",
      sentences: "连接 {{total}} 个句子（第 {{span}} {{nth}}）",
      paragraphs: "连接 {{total}} 个段落（第 {{span}} {{nth}}）",
      parts: "连接 {{total}} 个已完成的部分（第 {{span}} {{nth}}）",
    },
    position: "步骤",
    first: "第一步",
    previous: "上一步",
    playBack: "倒放",
    play: "播放",
    pause: "暂停",
    next: "下一步",
    last: "查看结果",
  },
};

export const useLocale = withUnitWords(defineStrings("trace", en, zh).useLocale);
