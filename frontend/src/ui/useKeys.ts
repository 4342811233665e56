import { useWindowEvent } from "@mantine/hooks";
import { useLayoutEffect } from "react";

import { KeyGuard } from "./keyGuard";

/** Shortcuts by name, such as "g", "?" or "mod+shift+z". */
export type Keys = Record<string, (() => void) | undefined>;

const TEXT_FIELD = "textarea, input:not([type=radio], [type=checkbox])";
// Safari ends a composition before the keydown that confirms it, and marks that by its code alone.
const INPUT_METHOD = 229;
const REPEATS = /arrow|page|mod\+(shift\+)?[yz]|^[djk[\]]$/;
const WHILE_TYPING = ["mod+enter", "mod+k"];
const CONTROL = "a, button";
/** Longer than a double press, and shorter than reading a sentence. */
const DOUBLE_PRESS_MS = 250;

export const keyGuard = new KeyGuard();
/** The controls that have the focus, or will get it back, only because they were clicked. */
const clicked = new WeakSet<EventTarget>();

/** Whether a dialog was open when the key went down. Its Esc closes it before other listeners run. */
let wasInDialog = false;

window.addEventListener(
  "keydown",
  ({ key }) => {
    keyGuard.press(key);
    wasInDialog = document.querySelector(".dialog, [role=menu]") !== null;
  },
  { capture: true },
);
window.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target) clicked.delete(target);
});
window.addEventListener(
  "pointerdown",
  ({ target }) => {
    keyGuard.forget();
    const control = target instanceof Element && target.closest(CONTROL);
    if (control) clicked.add(control);
  },
  { capture: true },
);

interface Options {
  isDialog?: boolean;
  /** What the keys act on. A key that changes it is not taken again until the new one is seen. */
  subject?: string | number;
}

/** Only Ctrl+Enter and Ctrl+K fire while a person types text, and none behind an open dialog or menu. */
export function useKeys(actions: Keys, { isDialog = false, subject }: Options = {}): void {
  useLayoutEffect(() => {
    if (subject !== undefined) keyGuard.show(performance.now(), DOUBLE_PRESS_MS);
  }, [subject]);
  useWindowEvent("keydown", (event) => {
    if (event.isComposing || event.keyCode === INPUT_METHOD) return;
    if (event.defaultPrevented || event.altKey) return;
    const isOn = (selector: string) =>
      event.target instanceof Element && event.target.matches(selector);
    if (isDialog !== wasInDialog) return;
    const hasMod = event.ctrlKey || event.metaKey;
    // Whether a digit or a symbol takes Shift depends on the keyboard's layout.
    const hasShift = event.shiftKey && /^[a-z]/i.test(event.key);
    const name = `${hasMod ? "mod+" : ""}${hasShift ? "shift+" : ""}${event.key.toLowerCase()}`;
    if (isOn(TEXT_FIELD) && !WHILE_TYPING.includes(name)) return;
    const isAimedAt = isOn(CONTROL) && (isDialog || !clicked.has(event.target as Element));
    if (event.key === "Enter" && !hasMod && isAimedAt) return; // it presses the control
    const action = actions[name];
    if (!action) return;
    event.preventDefault();
    if (keyGuard.isHeld(event.timeStamp)) return;
    // Holding a key down, or hitting it twice, moves on and on, but decides no more than one thing.
    const isAgain = event.repeat || keyGuard.isEcho(event.timeStamp);
    if (!isAgain || REPEATS.test(name)) action();
  });
}
