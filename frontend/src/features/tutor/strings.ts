import { defineStrings, type Translation } from "../../i18n";

const en = {
  tutor: {
    practise: "Practise",
    required_one:
      "The queue opens once you score {{mark}} on a practice text. Until then, it hands you those.",
    required_other:
      "The queue opens once your last {{count}} practice texts average {{mark}}. Until then, it hands you practice texts.",
    passed: "You have passed, with {{mean}} where {{mark}} was needed. The queue is open to you.",
    open: "The queue is open to you. You need not practise more.",
    start: "Go to the project",
    soFar: "Your latest scores: {{scores}}.",
    comma: ", ",
    noneLeft: "None is left for you: ask a lead.",
    submitFirst: "Submit, and you will see at once how your answer compares with the gold one.",
    score: "{{score}} of 100",
    counts: "Your first submission is the one that counts. You can mend it, and submit again.",
    first: "Your first submission, which counts, had {{score}}.",
    showGold: "Show the gold answer",
    gold: "The gold answer",
    another: "Practise another",
    departs: "Where yours departs from it, the first to mend first:",
    right: "Yours is the gold answer.",
    inTrace: "Show in the trace",
    title: "Tutor",
    hint: "People practise on protected, finished texts, of which there are {{count}}. Practice and checks never count as corpus work.",
    noGold:
      "To let newcomers practise with feedback, select some finished texts in the list and protect them.",
    pass_percent: "Pass mark",
    pass_items: "Over the last",
    check_percent: "Hidden checks",
    hints: {
      pass_percent: "Out of 100, before an annotator’s queue opens. 0 asks for none.",
      pass_items: "So many practice texts, on average.",
      check_percent: "Of the texts that an annotator is handed, while unseen gold lasts.",
    },
    heads: {
      person: "Person",
      practice: "Latest practice",
      checks: "Hidden checks",
      queue: "Queue",
    },
    figures: "{{score}} (model alone {{model}}; texts in all: {{count}})",
    standings: { free: "Open", held: "Closed", passed: "Passed", granted: "Opened by a lead" },
    grant: "Open it",
  },
};

const zh: Translation<typeof en> = {
  tutor: {
    practise: "练习",
    required_other:
      "最近 {{count}} 篇练习的平均分达到 {{mark}} 后，正式任务才会开放。在此之前，领到的都是练习文本。",
    passed: "您已通过练习：平均 {{mean}} 分，及格分为 {{mark}}。正式任务已向您开放。",
    open: "正式任务已向您开放，不必再练习。",
    start: "前往项目",
    soFar: "您最近的得分：{{scores}}。",
    comma: "、",
    noneLeft: "已没有可供您练习的文本，请联系负责人。",
    submitFirst: "提交后，即可看到您的答案与标准答案的差异。",
    score: "{{score}} 分（满分 100）",
    counts: "成绩以首次提交为准。您可以继续修改并再次提交。",
    first: "成绩以首次提交为准：{{score}} 分。",
    showGold: "查看标准答案",
    gold: "标准答案",
    another: "再练一篇",
    departs: "与标准答案的差异，请从第一条改起：",
    right: "与标准答案完全一致。",
    inTrace: "在解析过程中查看",
    title: "培训",
    hint: "练习使用受保护且已完成的文本，现有 {{count}} 篇。练习和抽查都不计入语料。",
    noGold: "在列表中选中一些已完成的文本并加以保护，新成员就可以用它们练习并得到反馈。",
    pass_percent: "及格分",
    pass_items: "计分篇数",
    check_percent: "隐藏抽查",
    hints: {
      pass_percent: "满分 100，达到后才向标注员开放任务。0 表示不作要求。",
      pass_items: "取最近这么多篇练习的平均分。",
      check_percent: "占标注员所领文本的比例，直到其未见过的标准文本用完。",
    },
    heads: { person: "成员", practice: "最近的练习", checks: "隐藏抽查", queue: "正式任务" },
    figures: "{{score}}（模型本身 {{model}}；共 {{count}} 篇）",
    standings: { free: "开放", held: "未开放", passed: "已通过", granted: "由负责人开放" },
    grant: "直接开放",
  },
};

export const { useLocale } = defineStrings("tutor", en, zh);
