import { Button, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import type { Project } from "../../api/types";
import { offeredSchemesQuery } from "../../api/useScheme";
import { type Row, rowOf } from "./edits";
import { useLocale } from "./strings";

interface Props {
  project: Project;
  layer: NonNullable<Row["layer"]>;
  onAdd: (rows: Row[]) => void;
}

/** What a scheme without roles or event types lacks, and the usual ones to begin with. */
export function NoLabels({ project, layer, onAdd }: Props) {
  const { t } = useLocale();
  const usual = useQuery(offeredSchemesQuery(project.kind)).data?.find((scheme) => scheme[layer]);
  return (
    <Stack gap="xs" align="start">
      <Text size="sm">{t(`scheme.${layer}.none`)}</Text>
      {usual && !project.is_archived && (
        <Button
          variant="default"
          onClick={() => onAdd((usual[layer] ?? []).map((label) => rowOf(usual, label)))}
        >
          {t("scheme.usualRoles")}
        </Button>
      )}
    </Stack>
  );
}
