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
    withheld:
      "Replies waiting: {{count}}. Several people annotate this text. If you read a reply now, an answer that you submit afterwards is not independent: it is left out of agreement, and the text goes to a reviewer. Replies open by themselves once all answers are in.",
    reveal: "Read now anyway",
    atRisk:
      "Not all answers are in. If {{name}} reads your reply before submitting, their answer is not independent and is left out of agreement. They are asked first, and can wait.",
    gone: "(Its words have been removed)",
    hint: "Where several people annotate a text, someone who may be one of them gets your comment only once all answers are in.",
  },
  inbox: {
    title: "Inbox",
    empty: "Comments that are addressed to you arrive here. To write one, press ; in an editor.",
    said: "{{name}}: {{comment}}",
    held: "(Not quoted here, because reading it could end your independence on this text.)",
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
    withheld:
      "有 {{count}} 条回复待查看。这篇文本由多人标注。如果现在查看，您此后提交的答案就不算独立标注：它不计入一致性，文本也须交审核员裁定。所有答案提交后，回复会自动显示。",
    reveal: "仍要现在查看",
    atRisk:
      "答案尚未交齐。如果 {{name}} 在提交前查看您的回复，其答案就不算独立标注，也不计入一致性。对方会先收到提示，可以选择稍后再看。",
    gone: "（相关文字已删除）",
    hint: "多人标注的文本，可能参与标注的人要等所有答案都提交后才会收到您的评论。",
  },
  inbox: {
    title: "消息",
    empty: "发给您的评论会显示在这里。在编辑器中按 ; 即可写评论。",
    said: "{{name}}：{{comment}}",
    held: "（此处不显示内容：读过之后，您对这篇文本的标注可能不再算作独立完成。）",
    unread: "未读",
    resolved: "已解决",
  },
};

export const { useLocale } = defineStrings("talk", en, zh);
