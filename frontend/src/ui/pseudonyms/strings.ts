import { defineStrings, type Translation } from "../../i18n";

const en = {
  names: {
    found: "What will be replaced",
    none: "No names or personal numbers were found.",
    warning: "This is no guarantee: some names are missed. Look through the texts, and add them.",
    partial: " Only the first texts were read for this list.",
    spareOne: "Leave {{name}} as it is",
    add: "Also replace",
    spare: "Leave as it is",
    type: "Type a name, and press Enter",
    officials: "Keep judges’, clerks’, prosecutors’ and lawyers’ names, as courts do",
  },
};

const zh: Translation<typeof en> = {
  names: {
    found: "将被替换的内容",
    none: "未发现姓名或个人号码。",
    warning: "不能保证没有遗漏。请浏览文本，补上漏掉的姓名。",
    partial: "此列表只来自最前面的一部分文本。",
    spareOne: "保留“{{name}}”",
    add: "还要替换",
    spare: "保持原样",
    type: "输入姓名后按回车",
    officials: "按法院的做法，保留法官、书记员、检察官和律师的姓名",
  },
};

export const { useLocale } = defineStrings("pseudonyms", en, zh);
