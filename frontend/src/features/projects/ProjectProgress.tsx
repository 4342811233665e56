import { Progress, Stack, Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { total } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import { useLocale } from "./strings";

export function ProjectProgress({ project }: { project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { counts } = project;
  const all = total(counts);
  const label = all
    ? t("projects.completion", { done: counts.finished, total: all })
    : kind.t("noItems");
  return (
    <Stack gap={6} miw={160} flex="1 1 auto">
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Progress value={(100 * counts.finished) / Math.max(all, 1)} size="sm" aria-label={label} />
    </Stack>
  );
}
