import { Badge, Button, Group, Paper, Table, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { useLocale } from "./strings";
import type { ModelVersion } from "./types";
import { VERDICT_COLORS } from "./verdicts";

interface Props {
  project: Project;
  versions: ModelVersion[];
  shown: number;
  onShow: (id: number) => void;
}

export function Versions({ project, versions, shown, onShow }: Props) {
  const { t, when } = useLocale();
  const kind = useKind(project.kind);
  const activate = useMutation({
    mutationFn: (id: number) => unwrap(api.POST("/api/models/{id}/activate/", byId(id))),
    onSuccess: () => refreshProject(project.id),
  });
  const active = versions.find((version) => version.is_active)?.number ?? 0;
  const origin = ({ job, parent_number: parent, trained_on: count }: ModelVersion) =>
    job ? kind.t(parent ? "origin" : "fresh", { parent, count }) : t("models.starter");
  return (
    <Paper withBorder>
      <ErrorAlert error={activate.error} />
      <Table horizontalSpacing="md">
        <Table.Caption mb="xs">{t("models.activateHint")}</Table.Caption>
        <Table.Tbody>
          {versions.map((version) => (
            <Table.Tr key={version.id}>
              <Table.Th>{t("models.version", { number: version.number })}</Table.Th>
              <Table.Td>
                {origin(version)}
                <Text size="xs" c="dimmed" className="user-text">
                  {[
                    t(`models.recipes.${version.recipe}`),
                    version.encoder?.split("/").at(-1),
                    version.seed !== null && `${t("models.seed")} ${version.seed}`,
                    when(version.created_at),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </Text>
              </Table.Td>
              <Table.Td>
                {version.comparison && (
                  <Button
                    size="compact-sm"
                    variant={version.id === shown ? "light" : "subtle"}
                    color={VERDICT_COLORS[version.comparison.verdict]}
                    aria-pressed={version.id === shown}
                    onClick={() => onShow(version.id)}
                  >
                    {t(`models.verdicts.${version.comparison.verdict}`, version.comparison)}
                  </Button>
                )}
              </Table.Td>
              <Table.Td>
                <Group justify="end" gap="xs" wrap="nowrap">
                  {version.is_active ? (
                    <Badge tt="none">{t("models.active")}</Badge>
                  ) : (
                    <Button
                      size="xs"
                      variant="default"
                      disabled={activate.isPending}
                      onClick={() => activate.mutate(version.id)}
                    >
                      {t(version.number < active ? "models.rollBack" : "models.activate")}
                    </Button>
                  )}
                  <Button
                    size="xs"
                    variant="default"
                    component="a"
                    href={`/api/models/${version.id}/download/`}
                  >
                    {t("models.download")}
                  </Button>
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}
