import { useWindowEvent } from "@mantine/hooks";
import { type MouseEvent, type RefObject, useLayoutEffect, useRef, useState } from "react";

import { offsetIn, selectIn, slice } from "../ui/offsets";
import { same } from "./edits";
import { isSlip, meansHead, trimmed } from "./gestures";
import type { Offsets } from "./types";
import type { Heads } from "./useHeads";

const MODIFIERS = ["Control", "Meta", "Shift", "Alt"];

interface Words {
  words: string;
  sentence: number;
  span: Offsets;
  /** Ctrl was held: they are a further head, or a further argument of a role. */
  isExtra: boolean;
}

/** What came of the last selection. Offered words wait for a key, and taken ones are the head. */
type Outcome =
  ({ is: "offered" | "taken" } & Words) | { is: "copied" | "punctuation" | "crossing" };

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

export type Selecting = ReturnType<typeof useSelecting>;

/** Words that are selected with the mouse. A slip, or selecting to copy, changes nothing. */
export function useSelecting(sheet: RefObject<HTMLElement | null>, heads: Heads) {
  const press = useRef<{ x: number; y: number; isDrag: boolean }>(undefined);
  const [last, setOutcome] = useState<Outcome>();
  const { place } = heads;
  if (last && "sentence" in last && last.sentence !== place.sentence) setOutcome(undefined);
  const selected = last && "sentence" in last ? last : undefined;
  function forget() {
    if (selected) getSelection()?.removeAllRanges();
    setOutcome(undefined);
  }

  function release(event: globalThis.MouseEvent): Outcome | undefined {
    const found = sheet.current && selectedIn(sheet.current);
    if (!press.current || !found) return;
    const { x, y, isDrag } = press.current;
    const gesture = { isDrag, distance: Math.hypot(event.clientX - x, event.clientY - y) };
    if (isSlip(gesture)) return void getSelection()?.removeAllRanges();
    const { sentence } = found;
    const { text, units } = heads.rows[sentence];
    const span = trimmed(text, found.span);
    if (!span) return { is: "punctuation" };
    const isExtra = event.ctrlKey || event.metaKey;
    const chosen = { words: slice(text, span[0], span[1]), sentence, span, isExtra };
    const around = Math.max(
      0,
      units.findIndex(({ end }) => span[0] < end),
    );
    // Where heads have arguments, the words are for the current head, wherever they stand.
    const isForCurrent = heads.hasRoles && sentence === place.sentence && heads.unit?.head;
    const unit = isForCurrent ? place.unit : around;
    heads.go({ sentence, unit });
    if (heads.hasRoles && units[unit]?.head) return { is: "offered", ...chosen };
    if (units.some(({ head }) => same(head, span))) return;
    const mark = heads.mark(sentence, span, { isExtra });
    if (!meansHead(gesture, chosen.words)) return mark && { is: "offered", ...chosen };
    mark?.();
    return mark ? { is: "taken", ...chosen } : { is: "crossing" };
  }
  // On the window, since a drag may end outside the text.
  useWindowEvent("mouseup", (event) => {
    if (press.current) setOutcome(release(event));
    press.current = undefined;
  });

  // Drawing a new head, or another head's arguments, replaces the text that was selected.
  useLayoutEffect(() => {
    const element = selected && sheet.current?.querySelectorAll(".sentence")[selected.sentence];
    if (element) selectIn(element, selected.span);
  }, [selected, sheet, place.unit, heads.unit]);
  // If a new head is copied, that was what the drag was for.
  useWindowEvent("copy", (event) => {
    if (last?.is !== "taken") return;
    event.preventDefault(); // the undo redraws the selected text before the browser would read it
    event.clipboardData?.setData("text/plain", last.words);
    heads.undo();
    getSelection()?.removeAllRanges();
    setOutcome({ is: "copied" });
  });
  useWindowEvent("keydown", ({ key, ctrlKey, metaKey }) => {
    const isCopy = (ctrlKey || metaKey) && /^(c|insert)$/i.test(key);
    if (last && last.is !== "offered" && !isCopy && !MODIFIERS.includes(key)) forget();
  });

  return {
    offered: last?.is === "offered" ? selected : undefined,
    note: last && !("sentence" in last) ? last.is : undefined,
    forget,
    isPressed: () => Boolean(press.current),
    /** Whether the mouse was let go without selecting anything. */
    isClick: ({ clientX, clientY }: MouseEvent) =>
      Boolean(
        getSelection()?.isCollapsed ||
        (press.current &&
          isSlip({
            isDrag: press.current.isDrag,
            distance: Math.hypot(clientX - press.current.x, clientY - press.current.y),
          })),
      ),
    onMouseDown({ button, detail, shiftKey, clientX, clientY }: MouseEvent) {
      if (button !== 0) return;
      const isDrag = detail <= 1 && !shiftKey;
      // A press inside a selection would otherwise drag that text away.
      if (isDrag) getSelection()?.removeAllRanges();
      setOutcome(undefined);
      press.current = { x: clientX, y: clientY, isDrag };
    },
  };
}
