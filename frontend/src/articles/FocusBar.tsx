import { Button, Group, Text } from "@mantine/core";
import { IconArrowBackUp } from "@tabler/icons-react";

import { useLocale } from "./strings";
import { textOf } from "./tree/leaves";
import { parentOf, show, spanOf } from "./tree/spans";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

/** Says that only one subtree is shown, and leads back. */
export function FocusBar({ tree, selection }: { tree: Tree; selection: TreeSelection }) {
  const { t } = useLocale();
  const { focus, setFocus } = selection;
  if (!focus) return null;
  const parent = parentOf(tree.nodes, focus);
  return (
    <Group
      component="section"
      className="focus-bar"
      aria-label={t("focus.title")}
      wrap="nowrap"
      gap="sm"
    >
      <Button
        size="compact-sm"
        variant="default"
        flex="none"
        leftSection={<IconArrowBackUp size={16} />}
        onClick={() => setFocus(undefined)}
      >
        {t("focus.leave")}
      </Button>
      {parent && (
        <Button
          size="compact-sm"
          variant="default"
          flex="none"
          onClick={() => setFocus(spanOf(parent))}
        >
          {t("focus.widen", { span: show(spanOf(parent)) })}
        </Button>
      )}
      <Text size="sm" fw={600} flex="none">
        {t("focus.shown", { span: show(focus), count: tree.size })}
      </Text>
      <Text size="sm" c="dimmed" lang="zh" truncate>
        {textOf(tree.leaves, [focus[0], Math.min(focus[0] + 5, focus[1])])}
      </Text>
    </Group>
  );
}
