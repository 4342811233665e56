import { Button, Group, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { PARTS } from "./SplitFields";
import { useLocale } from "./strings";
import type { Release } from "./types";

export function ReleaseCard({ project, release }: { project: Project; release: Release }) {
  const { t, when } = useLocale();
  const { id, name, split, format } = release;
  const onSuccess = () => refreshProject(project.id);
  const keep = useMutation({
    mutationFn: () => unwrap(api.POST("/api/releases/{id}/keep-draw/", byId(id))),
    onSuccess,
  });
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/releases/{id}/", byId(id))),
    onSuccess,
  });
  const actions = (
    <Group gap="xs">
      <Button
        size="xs"
        component="a"
        href={`/api/jobs/${release.job}/download/`}
        download
        leftSection={<IconDownload size={14} />}
      >
        {t("export.download", { format })}
      </Button>
      {split && !project.is_archived && (
        <Button
          size="xs"
          variant="default"
          loading={keep.isPending}
          onClick={() => confirm(t("export.keepSure", { name })) && keep.mutate()}
        >
          {t("export.keep")}
        </Button>
      )}
      {!project.is_archived && (
        <Button
          size="xs"
          variant="default"
          loading={remove.isPending}
          onClick={() => confirm(t("export.deleteSure", { name })) && remove.mutate()}
        >
          {t("export.delete")}
        </Button>
      )}
    </Group>
  );
  return (
    <Panel title={name} hint={when(release.created_at)} action={actions}>
      <div>
        <Contents release={release} />
        <Text size="xs" c="dimmed" ff="monospace" className="user-text">
          SHA-256 {release.sha256}
        </Text>
      </div>
      {keep.data && (
        <Text size="sm" role="status">
          {t("export.kept", { count: keep.data.fixed })}
        </Text>
      )}
      <ErrorAlert error={keep.error ?? remove.error} />
    </Panel>
  );
}

function Contents({ release }: { release: Release }) {
  const { t } = useLocale();
  const { counts, split } = release;
  const mapped = Object.keys(release.mapping ?? {}).length;
  const { disputed, incomplete, flagged } = counts.left_out;
  const people = Object.keys(counts.annotators ?? {}).length;
  const parts = PARTS.filter((part) => split || counts.parts[part]);
  const loose = parts.reduce((rest, part) => rest - (counts.parts[part] ?? 0), counts.items);
  const facts = [
    release.labels_only && t("export.isLabelsOnly"),
    `${t("export.exported")} ${counts.items}`,
    ...parts.map((part) => `${t(`export.parts.${part}`)} ${counts.parts[part] ?? 0}`),
    parts.length && loose && `${t("export.noPart")} ${loose}`,
    split && `${t("export.seed")} ${split.seed}`,
    split?.balance_by && t("export.balanced", { key: split.balance_by }),
    mapped && t("export.mapped", { count: mapped }),
    release.licence,
    people && t("export.people", { count: people }),
    (disputed || incomplete) && t("export.leftOut", { disputed, incomplete }),
  ];
  const warnings = [
    // Releases made by earlier versions include their flagged texts.
    counts.flagged && t(flagged ? "export.heldBack" : "export.flagged", { count: counts.flagged }),
    counts.overlapping && t("export.overlapping", { count: counts.overlapping }),
    ...parts
      .filter((part, at) => split?.percents[at] && !counts.parts[part])
      .map((part) => t("export.empty", { part: t(`export.parts.${part}`) })),
  ];
  return (
    <>
      <Text size="sm" className="user-text">
        {facts.filter(Boolean).join(" · ")}
      </Text>
      <Text size="sm" fw={600} c="red.9">
        {warnings.filter(Boolean).join(" ")}
      </Text>
    </>
  );
}
