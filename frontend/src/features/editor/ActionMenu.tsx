import { Button, Menu, type MenuProps } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";

import { type Action, showKeys } from "../../ui/actions";

/** It closes at once and leaves the focus with the page, so that the very next key is the editor's. */
export function ActionMenu(menu: MenuProps) {
  return (
    <Menu
      position="bottom-end"
      shadow="md"
      withInitialFocusPlaceholder={false}
      returnFocus={false}
      transitionProps={{ duration: 0 }}
      {...menu}
    />
  );
}

/** A menu in an editor's panel, with the button that opens it. */
export function PanelMenu({ name, children, ...menu }: MenuProps & { name: string }) {
  return (
    <ActionMenu {...menu}>
      <Menu.Target>
        <Button
          variant="default"
          className="choice"
          size="xs"
          px={8}
          justify="space-between"
          rightSection={<IconChevronDown size={14} />}
        >
          {name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </ActionMenu>
  );
}

export function ActionItem({ action: { name, keys, run } }: { action: Action }) {
  const key = keys && (
    <kbd className="key" aria-hidden>
      {showKeys(keys)}
    </kbd>
  );
  return (
    <Menu.Item py={4} disabled={!run} onClick={run} rightSection={key}>
      {name}
    </Menu.Item>
  );
}
