import { ActionIcon } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ComponentProps } from "react";

type Props = { label: string; icon: Icon } & Pick<
  ComponentProps<"button">,
  "onClick" | "ref" | "aria-pressed"
>;

/** A button in an item's bar. A click leaves the focus with the text, where the next key belongs. */
export function ToolButton({ label, icon: Icon, ...button }: Props) {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={label}
      title={label}
      onMouseDown={(event) => event.preventDefault()}
      {...button}
    >
      <Icon size={18} />
    </ActionIcon>
  );
}
