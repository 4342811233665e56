import { defineStrings, type Translation } from "../../i18n";

const en = {
  precedents: {
    select: "Select a node or a head, to see how finished work labelled the cases most like it.",
  },
};

const zh: Translation<typeof en> = {
  precedents: { select: "选中一个节点或中心词，即可查看已完成的标注如何处理最相似的例子。" },
};

export const { useLocale } = defineStrings("precedents", en, zh);
