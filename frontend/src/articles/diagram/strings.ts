import { defineStrings, type Translation } from "../../i18n";

const en = {
  diagram: {
    title: "RST diagram",
    legend: "An arc points from a satellite to its nucleus. A fan joins nuclei.",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    save: "Save diagram as SVG",
    saveWhole: "Save whole tree as SVG",
    saveShown: "Save as shown",
  },
};

const zh: Translation<typeof en> = {
  diagram: {
    title: "RST 结构图",
    legend: "弧线由卫星指向核心，分叉的直线连接多个核心。",
    zoomIn: "放大",
    zoomOut: "缩小",
    save: "结构图存为 SVG",
    saveWhole: "整棵树存为 SVG",
    saveShown: "按当前显示保存",
  },
};

export const { useLocale } = defineStrings("diagram", en, zh);
