import { Button, type ButtonProps } from "@mantine/core";

interface Props extends ButtonProps {
  keys?: string;
  run?: () => void;
  isPrimary?: boolean;
  isPressed?: boolean;
}

/** A button that shows its key, and is disabled while there is nothing to run. */
export function ShortcutButton({ keys, run, isPrimary, isPressed, ...button }: Props) {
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
      onClick={run}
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
