import { Button, type ButtonProps } from "@mantine/core";

import { type Action, showKeys } from "../../ui/actions";
import { once } from "../../ui/once";

interface Props extends ButtonProps {
  keys?: string;
  run?: () => void;
  isPrimary?: boolean;
  isPressed?: boolean;
  /** It only moves about, so every click of a quick series counts. */
  repeats?: boolean;
}

/** A button that shows its key, and is disabled while there is nothing to run. */
export function ShortcutButton({ keys, run, isPrimary, isPressed, repeats, ...button }: Props) {
  return (
    <Button
      flex="none"
      px={8}
      size={isPrimary ? "sm" : "xs"}
      variant={isPrimary ? "filled" : "default"}
      className={isPrimary ? undefined : "choice"}
      justify={isPrimary ? "center" : "space-between"}
      aria-pressed={isPressed}
      disabled={!run}
      onClick={run && !repeats ? once(run) : run}
      rightSection={
        keys && (
          <kbd className="key" aria-hidden>
            {keys}
          </kbd>
        )
      }
      {...button}
    />
  );
}

export function ActionButton({ action, ...button }: Props & { action: Action }) {
  return (
    <ShortcutButton keys={showKeys(action.keys)} run={action.run} {...button}>
      {button.children ?? action.name}
    </ShortcutButton>
  );
}
