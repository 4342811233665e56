import { useWindowEvent } from "@mantine/hooks";
import { type MouseEvent, type RefObject, useLayoutEffect, useRef, useState } from "react";

import { offsetIn, slice } from "../ui/offsets";
import { useKeys } from "../ui/useKeys";
import { same } from "./edits";
import { isSlip, meansHead, trimmed } from "./gestures";
import type { Offsets } from "./types";
import type { Heads } from "./useHeads";

export const TAKE_KEY = "h";
const MODIFIERS = ["Control", "Meta", "Shift", "Alt"];

/** What came of the last selection. It holds until the next key or click. */
type Outcome =
  | { is: "offered"; words: string; sentence: number; span: Offsets; isExtra: boolean }
  | { is: "taken"; words: string }
  | { is: "copied" | "punctuation" | "crossing" };

/** The selection, if it lies in one sentence. */
function selectedIn(sheet: Element) {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const touched = [...sheet.querySelectorAll(".sentence")].flatMap((element, sentence) => {
    if (!range.intersectsNode(element)) return [];
    const start = offsetIn(element, range.startContainer, range.startOffset);
    const end = offsetIn(element, range.endContainer, range.endOffset);
    return start < end ? [{ sentence, span: [start, end] }] : [];
  });
  return touched.length === 1 ? touched[0] : undefined;
}

/** Sets heads with the mouse, and leaves them be when it slips or selects text to copy. */
export function useDragging(sheet: RefObject<HTMLElement | null>, heads: Heads) {
  const press = useRef<{ x: number; y: number; isDrag: boolean }>(undefined);
  const [outcome, setOutcome] = useState<Outcome>();
  function forget() {
    if (outcome?.is === "taken") getSelection()?.removeAllRanges();
    setOutcome(undefined);
  }

  function release(event: globalThis.MouseEvent): Outcome | undefined {
    const selected = sheet.current && selectedIn(sheet.current);
    if (!press.current || !selected) return;
    const { x, y, isDrag } = press.current;
    const gesture = { isDrag, distance: Math.hypot(event.clientX - x, event.clientY - y) };
    if (isSlip(gesture)) return void getSelection()?.removeAllRanges();
    const { sentence } = selected;
    const { text, units } = heads.rows[sentence];
    const span = trimmed(text, selected.span);
    if (!span) return { is: "punctuation" };
    if (units.some(({ head }) => same(head, span))) return;
    const [words, isExtra] = [slice(text, span[0], span[1]), event.ctrlKey || event.metaKey];
    const mark = heads.mark(sentence, span, { isExtra });
    if (!meansHead(gesture, words))
      return mark && { is: "offered", words, sentence, span, isExtra };
    mark?.();
    return mark ? { is: "taken", words } : { is: "crossing" };
  }
  // On the window, since a drag may end outside the text.
  useWindowEvent("mouseup", (event) => {
    if (press.current) setOutcome(release(event));
    press.current = undefined;
  });

  // A new head stays selected. If it is then copied, that was what the drag was for.
  useLayoutEffect(() => {
    const mark = sheet.current?.querySelector(".unit[aria-current] mark");
    if (outcome?.is === "taken" && mark) getSelection()?.selectAllChildren(mark);
  }, [outcome, sheet]);
  useWindowEvent("copy", (event) => {
    if (outcome?.is !== "taken") return;
    event.preventDefault(); // the undo redraws the selected text before the browser would read it
    event.clipboardData?.setData("text/plain", outcome.words);
    heads.undo();
    getSelection()?.removeAllRanges();
    setOutcome({ is: "copied" });
  });

  const mark = outcome?.is === "offered" && heads.mark(outcome.sentence, outcome.span, outcome);
  function takeOffer() {
    getSelection()?.removeAllRanges();
    setOutcome(undefined);
    if (mark) mark();
  }
  useKeys({ [TAKE_KEY]: mark ? takeOffer : undefined });
  useWindowEvent("keydown", ({ key, ctrlKey, metaKey }) => {
    const isCopy = (ctrlKey || metaKey) && /^(c|insert)$/i.test(key);
    const isTake = mark && key.toLowerCase() === TAKE_KEY;
    if (!isCopy && !isTake && !MODIFIERS.includes(key)) forget();
  });
  useWindowEvent("mousedown", ({ button, target }) => {
    if (button === 0 && !(target instanceof Element && target.closest(".drag-note"))) forget();
  });

  return {
    outcome,
    takeOffer,
    press,
    onMouseDown({ button, detail, shiftKey, clientX, clientY }: MouseEvent) {
      if (button !== 0) return;
      const isDrag = detail <= 1 && !shiftKey;
      // A press inside a selection would otherwise drag that text away.
      if (isDrag) getSelection()?.removeAllRanges();
      press.current = { x: clientX, y: clientY, isDrag };
    },
  };
}

export type Dragging = ReturnType<typeof useDragging>;
