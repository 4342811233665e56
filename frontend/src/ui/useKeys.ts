import { useWindowEvent } from "@mantine/hooks";

/** Shortcuts by name, such as "g", "?" or "mod+shift+z". */
export type Keys = Record<string, (() => void) | undefined>;

const TEXT_FIELD = "textarea, input:not([type=radio], [type=checkbox])";
// Safari ends a composition before the keydown that confirms it, and marks that by its code alone.
const INPUT_METHOD = 229;
const REPEATS = /arrow|page|mod\+(shift\+)?[yz]|^[jk[\]]$/;

/** No shortcut fires while a person types text, nor behind an open dialog or menu. */
export function useKeys(actions: Keys, { isDialog = false } = {}): void {
  useWindowEvent("keydown", (event) => {
    if (event.isComposing || event.keyCode === INPUT_METHOD) return;
    if (event.defaultPrevented || event.altKey) return;
    const isOn = (selector: string) =>
      event.target instanceof Element && event.target.matches(selector);
    if (isOn(TEXT_FIELD)) return;
    if (!isDialog && (isOn("[role=menu], [role=menuitem]") || document.querySelector(".dialog")))
      return;
    const hasMod = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && isOn("a, button") && !hasMod) return; // it presses the control
    // Whether a digit or a symbol takes Shift depends on the keyboard's layout.
    const hasShift = event.shiftKey && /^[a-z]/i.test(event.key);
    const name = `${hasMod ? "mod+" : ""}${hasShift ? "shift+" : ""}${event.key.toLowerCase()}`;
    const action = actions[name];
    if (!action) return;
    event.preventDefault();
    // Holding a key down moves on and on, but accepts or submits no more than one thing.
    if (!event.repeat || REPEATS.test(name)) action();
  });
}
