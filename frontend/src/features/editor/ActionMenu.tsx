import { Menu, type MenuProps } from "@mantine/core";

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
