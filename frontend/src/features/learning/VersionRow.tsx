import { Badge, Button, Group, Text } from "@mantine/core";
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
  version: ModelVersion;
  /** The number of the active version. */
  active?: number;
  isShown: boolean;
  onShow: () => void;
}

export function VersionRow({ project, version, active = 0, isShown, onShow }: Props) {
  const { t } = useLocale();
  const { id, number, comparison, is_active: isActive } = version;
  const act = useMutation({
    async mutationFn(action: "activate" | "delete") {
      if (action === "delete") await unwrap(api.DELETE("/api/models/{id}/", byId(id)));
      else await unwrap(api.POST("/api/models/{id}/activate/", byId(id)));
    },
    onSettled: () => refreshProject(project.id),
  });
  const name = t("models.version", { number });
  const hasFiles = !version.is_deleted && !version.source;
  const canChange = hasFiles && !isActive && !project.is_archived;
  const small = { size: "xs", variant: "default", disabled: act.isPending } as const;
  return (
    <li aria-label={name}>
      <Group gap="xs" mb={act.error ? "xs" : 0}>
        <Text size="sm" fw={600} miw={84}>
          {name}
        </Text>
        <Description project={project} version={version} />
        {comparison && (
          <Button
            size="compact-sm"
            variant={isShown ? "light" : "subtle"}
            color={VERDICT_COLORS[comparison.verdict]}
            aria-pressed={isShown}
            onClick={onShow}
          >
            {t(`models.verdicts.${comparison.verdict}`, { against: comparison.against })}
          </Button>
        )}
        <Group justify="end" gap="xs" wrap="nowrap" miw={{ md: 280 }}>
          {isActive && <Badge tt="none">{t("models.active")}</Badge>}
          {!hasFiles && (
            <Badge variant="light" color="gray" tt="none">
              {t(version.is_deleted ? "models.deleted" : "models.noFiles")}
            </Badge>
          )}
          {canChange && (
            <Button {...small} onClick={() => act.mutate("activate")}>
              {t(number < active ? "models.rollBack" : "models.activate")}
            </Button>
          )}
          {hasFiles && (
            <Button {...small} component="a" href={`/api/models/${id}/download/`}>
              {t("models.download")}
            </Button>
          )}
          {canChange && (
            <Button
              {...small}
              onClick={() => confirm(t("models.deleteSure", { number })) && act.mutate("delete")}
            >
              {t("models.delete")}
            </Button>
          )}
        </Group>
      </Group>
      <ErrorAlert error={act.error} />
    </li>
  );
}

function Description({ project, version }: Pick<Props, "project" | "version">) {
  const { t, when } = useLocale();
  const kind = useKind(project.kind);
  const { parent_number: parent, trained_on: count, starter, source, recipe, epochs } = version;
  const { tuned_layers: layers, trained_on_reserved: reserved } = version;
  const origins = {
    starter: t(starter ? "models.namedStarter" : "models.starter", { starter }),
    trained: kind.t(parent ? "origin" : "fresh", { parent, count }),
    uploaded: t("models.uploaded"),
    imported: t("models.imported", { source }),
  };
  const facts = [
    recipe && t(`models.recipes.${recipe}`),
    version.encoder?.split("/").at(-1),
    layers !== null && layers > 0 && t("models.topLayers", { count: layers }),
    epochs && t("models.epochsRun", { count: epochs }),
    version.seed !== null && `${t("models.seed")} ${version.seed}`,
    when(version.created_at),
  ];
  return (
    <div className="user-text" style={{ flex: "1 1 260px" }}>
      <Text size="sm">{origins[version.origin]}</Text>
      <Text size="xs" c="dimmed">
        {facts.filter(Boolean).join(" · ")}
      </Text>
      {reserved > 0 && !version.is_deleted && (
        <Text size="xs" c="red.9">
          {t("models.reserved", { count: reserved })}
        </Text>
      )}
    </div>
  );
}
