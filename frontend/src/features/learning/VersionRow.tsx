import { Badge, Button, Group, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";

import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { More } from "../../ui/More";
import { Description } from "./Description";
import { useLocale } from "./strings";
import type { ModelVersion } from "./types";
import { useVersion } from "./useVersion";
import { VersionComparison } from "./VersionComparison";

interface Props {
  project: Project;
  version: ModelVersion;
  /** The number of the active version. */
  active?: number;
}

export function VersionRow({ project, version, active = 0 }: Props) {
  const { t } = useLocale();
  const { id, number, comparison } = version;
  const { act, hasFiles, canChange } = useVersion(project, version);
  const name = t("models.version", { number });
  const small = { size: "xs", variant: "default", disabled: act.isPending } as const;
  const remove = () => confirm(t("models.deleteSure", { number })) && act.mutate("delete");
  return (
    <li aria-label={name}>
      <Text size="sm" fw={600}>
        {name}
      </Text>
      <Group gap="xs" justify="end">
        {version.is_active && <Badge tt="none">{t("models.active")}</Badge>}
        {!hasFiles && (
          <Badge variant="light" color="gray" tt="none">
            {t("models.deleted")}
          </Badge>
        )}
        {canChange && (
          <Button {...small} onClick={() => act.mutate("activate")}>
            {t(number < active ? "models.rollBack" : "models.activate")}
          </Button>
        )}
        {hasFiles && (
          <Menu position="bottom-end" shadow="md">
            <Menu.Target>
              <Button {...small} rightSection={<IconChevronDown size={14} />}>
                {t("models.actions")}
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item component="a" href={`/api/models/${id}/download/`}>
                {t("models.download")}
              </Menu.Item>
              {canChange && <Menu.Item onClick={remove}>{t("models.delete")}</Menu.Item>}
            </Menu.Dropdown>
          </Menu>
        )}
      </Group>
      <Description project={project} version={version} />
      <ErrorAlert error={act.error} />
      {comparison && (
        <More title={t(`models.verdicts.${comparison.verdict}`, { against: comparison.against })}>
          <VersionComparison {...{ project, number }} scores={comparison} />
        </More>
      )}
    </li>
  );
}
