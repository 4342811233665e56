import { useWindowEvent } from "@mantine/hooks";

const TEXT_FIELD = "textarea, input:not([type=radio], [type=checkbox])";

/** Shortcuts by name, such as "g" or "mod+shift+z". None fires while a person types text. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useWindowEvent("keydown", (event) => {
    if (event.isComposing || event.defaultPrevented || event.altKey) return;
    if (event.target instanceof Element && event.target.matches(TEXT_FIELD)) return;
    // Enter still presses a focused button, and holding it down accepts no more than one thing.
    const isOnControl = event.target instanceof Element && event.target.matches("a, button");
    const hasMod = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && (event.repeat || (isOnControl && !hasMod))) return;
    const modifiers = `${hasMod ? "mod+" : ""}${event.shiftKey ? "shift+" : ""}`;
    const action = actions[modifiers + event.key.toLowerCase()];
    if (action) {
      event.preventDefault();
      action();
    }
  });
}
