import { Progress, Stack, Text } from "@mantine/core";

import type { Project } from "../api/types";
import { useLocale } from "../i18n";
import { total } from "./status";

export function Completion({ project: { counts, kind } }: { project: Project }) {
  const { t } = useLocale();
  const all = total(counts);
  const label = all
    ? t("projects.completion", { done: counts.finished, total: all })
    : t(`kinds.${kind}.noItems`);
  return (
    <Stack gap={6} miw={200}>
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Progress value={(100 * counts.finished) / Math.max(all, 1)} size="sm" aria-label={label} />
    </Stack>
  );
}
