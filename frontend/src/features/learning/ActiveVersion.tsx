import { Badge, Button, Divider, Group, Stack, Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { Description } from "./Description";
import { useLocale } from "./strings";
import type { ModelComparison, ModelVersion } from "./types";
import { useVersion } from "./useVersion";
import { VersionComparison } from "./VersionComparison";

const COLORS = { too_few: "gray", worse: "red", unclear: "gray", better: "jade" };

/** The version that pre-annotates, and the latest verdict on any version. */
export function ActiveVersion(props: { project: Project; versions: ModelVersion[] }) {
  const { project, versions } = props;
  const { t } = useLocale();
  const active = versions.find((version) => version.is_active);
  const judged = versions.find((version) => version.comparison && !version.is_deleted);
  return (
    <Panel title={active ? t("models.isActive", { number: active.number }) : t("models.noActive")}>
      {active ? (
        <Description project={project} version={active} />
      ) : (
        <Text size="sm">{t("models.none")}</Text>
      )}
      {judged?.comparison && (
        <Verdict key={judged.id} project={project} version={judged} scores={judged.comparison} />
      )}
    </Panel>
  );
}

function Verdict(props: { project: Project; version: ModelVersion; scores: ModelComparison }) {
  const { project, version, scores } = props;
  const { t } = useLocale();
  const { act, canChange } = useVersion(project, version);
  const { number } = version;
  return (
    <Stack component="section" aria-label={t("models.latestVerdict")} gap={0}>
      <Divider mb="sm" />
      <Group gap="xs" mih={30}>
        <Text size="sm" fw={600}>
          {t("models.verdictOn", { number })}
        </Text>
        <Badge variant="light" size="lg" tt="none" color={COLORS[scores.verdict]}>
          {t(`models.verdicts.${scores.verdict}`, { against: scores.against })}
        </Badge>
        {canChange && (
          <Button
            ml="auto"
            size="xs"
            variant={scores.verdict === "better" ? "filled" : "default"}
            loading={act.isPending}
            onClick={() => act.mutate("activate")}
          >
            {t("models.activateThis", { number })}
          </Button>
        )}
      </Group>
      <ErrorAlert error={act.error} />
      <VersionComparison {...{ project, number, scores }} />
    </Stack>
  );
}
