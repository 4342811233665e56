import { defineStrings, type Translation } from "../../i18n";

const en = {
  audit: {
    title: "Audit",
    hint: "Ranks finished nodes and heads by how likely they are wrong, from models that did not train on them and from like cases. What you keep does not come back.",
    start: "Start an audit",
    again: "Audit again",
    waiting: "Cases ranked on {{time}}: {{audited}}. The most doubtful that wait: {{count}}.",
    undo: "Undo my last decision",
    chance: "Its label gets {{chance}}.",
    likelier: "{{name}} gets {{chance}}.",
    alike: "Like cases with its label: {{agreeing}} of {{alike}}.",
    misplaced: "The model gives {{chance}} to there being a node or a head just here.",
    instead: "The model takes “{{head}}” for the head.",
    keep: "Keep",
    correct: "Make it {{name}}",
    other: "Another label…",
    edit: "Edit in review",
  },
};

const zh: Translation<typeof en> = {
  audit: {
    title: "质检",
    hint: "依据未用这些文本训练过的模型和相似的例子，把已完成的节点和中心词按出错的可能性排序。选择保留的例子不会再次出现。",
    start: "开始质检",
    again: "重新质检",
    waiting: "{{time}} 检查了 {{audited}} 例，最可疑的还有 {{count}} 例待处理。",
    undo: "撤销上一个决定",
    chance: "现有标签的概率为 {{chance}}。",
    likelier: "“{{name}}”为 {{chance}}。",
    alike: "{{alike}} 个相似的例子中，有 {{agreeing}} 个用了现有标签。",
    misplaced: "模型认为此处恰是一个节点或中心词的概率为 {{chance}}。",
    instead: "模型认为中心词是“{{head}}”。",
    keep: "保留",
    correct: "改为“{{name}}”",
    other: "改为其他标签…",
    edit: "在审核中修改",
  },
};

export const { useLocale } = defineStrings("audit", en, zh);
