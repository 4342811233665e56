import { defineStrings, type Translation } from "../../i18n";

const en = {
  sources: {
    title: "Other sources",
    hint: "Their opinions are added to the model’s scores. Your finished texts decide how much each counts.",
    local: "The local model",
    trust: {
      cautious: "Trusted cautiously",
      none: "Hardly counts",
      some: "Trusted somewhat",
      high: "Well trusted",
    },
    asked_one: "A language model, asked about 1 text",
    asked_other: "A language model, asked about {{count}} texts",
    imported_one: "Imported, for 1 text",
    imported_other: "Imported, for {{count}} texts",
    unscored: "It is scored once texts that it has an opinion on are finished.",
    scoredOn_one: "Scored on 1 finished text.",
    scoredOn_other: "Scored on {{count}} finished texts.",
    learned_one: " 1 more is left out, as the local model has learned it.",
    learned_other: " {{count}} more are left out, as the local model has learned them.",
    allLearned:
      " The local model has no prediction from before it learned them, so it is not compared.",
  },
  asking: {
    title: "Language model",
    hint: "It gives a second opinion on each draft, which can save corrections.",
    none: "None is set up. The operator can name one with WENMAI_LLM_URL and WENMAI_LLM_MODEL.",
    isOn: "On",
    isOff: "Off",
    goesTo: "What {{model}} at {{host}} is sent",
    drafted: "While it is on, each unstarted text ({{count}} now). In a trial, finished texts.",
    examples:
      "With each: the scheme, the guideline, and up to {{count}} finished texts as examples.",
    never:
      "Never a withdrawn or flagged text, nor a blind one to draft, nor dev or test as an example.",
    limit: "Stop at this many tokens",
    used: "Used so far: {{tokens}}",
    try_one: "Try it on 1 finished text",
    try_other: "Try it on {{count}} finished texts",
    turnOn: "Turn on, and send the texts",
    turnOff: "Turn off",
    goOn: "Ask about the waiting texts ({{count}})",
    again: "Ask again about the dropped texts ({{count}})",
    stands: "The local model’s drafts stand meanwhile.",
  },
};

const zh: Translation<typeof en> = {
  sources: {
    title: "其他来源",
    hint: "它们的意见会计入模型的得分，各占多少分量由已完成的文本决定。",
    local: "本地模型",
    trust: { cautious: "谨慎采信", none: "几乎不采信", some: "部分采信", high: "充分采信" },
    asked_other: "大语言模型，已询问 {{count}} 篇",
    imported_other: "导入的意见，共 {{count}} 篇",
    unscored: "它给出意见的文本完成之后，这里会显示得分。",
    scoredOn_other: "在 {{count}} 篇已完成的文本上评测。",
    learned_other: "另有 {{count}} 篇未计入，因为本地模型已学习过它们。",
    allLearned: "本地模型没有学习这些文本之前的预测，因此不作对比。",
  },
  asking: {
    title: "大语言模型",
    hint: "它为每份预标注提供第二意见，可以减少修改量。",
    none: "尚未配置。运维人员可以用 WENMAI_LLM_URL 和 WENMAI_LLM_MODEL 指定。",
    isOn: "已开启",
    isOff: "未开启",
    goesTo: "发送给 {{host}} 上的 {{model}} 的内容",
    drafted:
      "开启期间，发送每篇尚未开始标注的文本（现有 {{count}} 篇）；试用时，发送已完成的文本。",
    examples: "每次附上标签体系、标注规范，以及至多 {{count}} 篇已完成的文本作为示例。",
    never: "已撤下或有疑问的文本一律不发送；盲标文本不请它预标注；开发集和测试集不作示例。",
    limit: "词元用量上限",
    used: "已用：{{tokens}}",
    try_other: "在 {{count}} 篇已完成的文本上试用",
    turnOn: "开启并发送文本",
    turnOff: "关闭",
    goOn: "询问等待中的 {{count}} 篇",
    again: "重新询问被弃用的 {{count}} 篇",
    stands: "在此期间，仍使用本地模型的预标注。",
  },
};

export const { useLocale } = defineStrings("opinions", en, zh);
