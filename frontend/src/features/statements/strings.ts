import { defineStrings, type Translation } from "../../i18n";

const en = {
  statement: {
    everyone: "Statements of work",
    own: "Your work",
    hint: "A text counts once, on the day that it was first submitted. Time counts on the day that it was saved.",
    project: "Project",
    first: "From",
    last: "To",
    thisMonth: "This month",
    lastMonth: "Last month",
    badDates: "Choose two dates, the first no later than the last.",
    csv: "Download CSV",
    person: "Person",
    texts: "Texts",
    reviews: "Reviews",
    time: "Active time",
    sendBacks: "Sent back",
    back: "Everyone",
    text: "Text",
    activity: "Work",
    activities: { annotation: "Annotation", review: "Review", practice: "Practice" },
    submitted: "First submitted",
    none: "No work between these dates.",
  },
};

const zh: Translation<typeof en> = {
  statement: {
    everyone: "工作量统计",
    own: "我的工作量",
    hint: "每篇文本只计一次，记在首次提交的那一天；用时记在保存的那一天。",
    project: "项目",
    first: "开始日期",
    last: "结束日期",
    thisMonth: "本月",
    lastMonth: "上月",
    badDates: "请选择两个日期，开始日期不能晚于结束日期。",
    csv: "下载 CSV",
    person: "成员",
    texts: "篇数",
    reviews: "审核篇数",
    time: "用时",
    sendBacks: "被退回次数",
    back: "全部成员",
    text: "文本",
    activity: "工作",
    activities: { annotation: "标注", review: "审核", practice: "练习" },
    submitted: "首次提交",
    none: "这段时间内没有工作记录。",
  },
};

export const { t, useLocale } = defineStrings("statements", en, zh);
