import { defineStrings, type Translation } from "../../i18n";

const en = {
  talk: {
    about: "Comment on: {{name}}",
    aboutText: "Comment on the whole text",
    to: "To",
    toReviewers: "To the reviewers",
    toThread: "To those in the thread",
    toPerson: "To {{name}}",
    send: "Send",
    reply: "Reply",
    resolve: "Resolve",
    reopen: "Reopen",
    resolvedBy: "Resolved by {{name}}. Comments: {{count}}",
    kinds: { node: "Node", head: "Head", passage: "Passage" },
    wholeText: "The whole text",
    gone: "(Its words have been removed)",
    hint: "Where several people annotate a text, someone who may be one of them gets your comment only once all answers are in.",
  },
  inbox: {
    title: "Inbox",
    empty: "Comments that are addressed to you arrive here. To write one, press ; in an editor.",
    unread: "New",
    resolved: "Resolved",
  },
};

const zh: Translation<typeof en> = {
  talk: {
    about: "评论：{{name}}",
    aboutText: "评论整篇文本",
    to: "收件人",
    toReviewers: "发给审核员",
    toThread: "发给讨论中的人",
    toPerson: "发给 {{name}}",
    send: "发送",
    reply: "回复",
    resolve: "标为已解决",
    reopen: "重新打开",
    resolvedBy: "{{name}} 已解决，共 {{count}} 条评论",
    kinds: { node: "节点", head: "中心词", passage: "片段" },
    wholeText: "整篇文本",
    gone: "（相关文字已删除）",
    hint: "多人标注的文本，可能参与标注的人要等所有答案都提交后才会收到您的评论。",
  },
  inbox: {
    title: "消息",
    empty: "发给您的评论会显示在这里。在编辑器中按 ; 即可写评论。",
    unread: "未读",
    resolved: "已解决",
  },
};

export const { useLocale } = defineStrings("talk", en, zh);
