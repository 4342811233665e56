import { Button, type ButtonProps } from "@mantine/core";
import type { ComponentProps } from "react";

type Props = ButtonProps & Pick<ComponentProps<"button">, "onClick" | "ref" | "aria-pressed">;

/** A quiet button in an item's bar. A click leaves the focus with the text, where the next key belongs. */
export function BarButton(button: Props) {
  return (
    <Button
      variant="subtle"
      color="gray"
      size="compact-sm"
      h={32}
      classNames={{ root: "bar-button" }}
      onMouseDown={(event) => event.preventDefault()}
      {...button}
    />
  );
}
