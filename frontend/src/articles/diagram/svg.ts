// What the pictures share. Each is an SVG file that needs no style sheet and no script.
import type { ReactElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

import { characters } from "../../ui/offsets";

export const [INK, TONE, FRAME] = ["#1f2a2c", "#47565a", "#c5ccca"];
export const FONTS = "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

const FULL_WIDTH = /[^\u0020-\u024f]/;
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Roughly, of a name in 13 px type. */
export const widthOf = (name: string) =>
  characters(name).reduce((sum, one) => sum + (FULL_WIDTH.test(one) ? 13 : 7), 0);

export function saveSvg(name: string, picture: ReactElement): void {
  const holder = document.createElement("div");
  const root = createRoot(holder);
  flushSync(() => root.render(picture));
  const svg = new XMLSerializer().serializeToString(holder.children[0]).replace(NOT_XML, "\ufffd");
  root.unmount();
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.svg` }).click();
  URL.revokeObjectURL(href);
}
