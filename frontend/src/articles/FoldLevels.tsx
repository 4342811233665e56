import { Button, Group } from "@mantine/core";

import { useLocale } from "./strings";
import type { TreeSelection } from "./useSelection";

/** Whether a row is a leaf, a sentence or a paragraph. */
export function FoldLevels({ selection }: { selection: TreeSelection }) {
  const { t } = useLocale();
  if (!selection.levels.length) return null;
  return (
    <Group gap="xs" wrap="nowrap">
      <Button.Group aria-label={t("levels.title")} flex={1}>
        {[undefined, ...selection.levels].map((level) => (
          <Button
            key={level ?? "leaf"}
            variant="default"
            className="choice"
            size="xs"
            px={4}
            flex="auto"
            aria-pressed={level === selection.level}
            onClick={() => selection.foldTo(level)}
          >
            {t(`levels.${level ?? "leaf"}`)}
          </Button>
        ))}
      </Button.Group>
      <kbd className="key" aria-hidden>
        V
      </kbd>
    </Group>
  );
}
