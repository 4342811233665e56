import { useWindowEvent } from "@mantine/hooks";

const TEXT_FIELD = "textarea, input:not([type=radio], [type=checkbox])";

/** Shortcuts by name, such as "g" or "mod+shift+z". None fires while a person types text. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useWindowEvent("keydown", (event) => {
    if (event.isComposing || event.defaultPrevented || event.altKey) return;
    if (event.target instanceof Element && event.target.matches(TEXT_FIELD)) return;
    const modifiers = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.shiftKey ? "shift+" : ""}`;
    const action = actions[modifiers + event.key.toLowerCase()];
    if (action) {
      event.preventDefault();
      action();
    }
  });
}
