import { Button, Group, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useLocale } from "./strings";
import type { BulkAction, ItemFilter } from "./types";
import { usePeople } from "./usePeople";

const ACTIONS = ["unassign", "double", "single", "unflag"] as const;

/** Some items by id, or all that the filter matches. */
export type Selection = number[] | "all";

interface Props {
  project: Project;
  filter: ItemFilter;
  matching: number;
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

export function BulkBar({ project, filter, matching, selection, onSelect }: Props) {
  const { t } = useLocale();
  const people = usePeople(project);
  const items = selection === "all" ? undefined : selection;
  const count = items?.length ?? matching;
  const act = useMutation({
    mutationFn: (what: { action: BulkAction; person?: number }) =>
      unwrap(
        api.POST("/api/projects/{id}/bulk/", {
          ...byId(project.id),
          body: { ...what, filter, items },
        }),
      ),
    onSuccess: () => refreshProject(project.id),
  });
  const button = { size: "xs", variant: "default", disabled: !count || act.isPending };
  return (
    <>
      <Group gap="xs">
        <Menu position="bottom-start">
          <Menu.Target>
            <Button {...button} rightSection={<IconChevronDown size={14} />}>
              {t("bulk.assign")}
            </Button>
          </Menu.Target>
          <Menu.Dropdown mah={360} style={{ overflowY: "auto" }}>
            {people.map(({ user: person, username }) => (
              <Menu.Item key={person} onClick={() => act.mutate({ action: "assign", person })}>
                {username}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
        {ACTIONS.map((action) => (
          <Button key={action} {...button} onClick={() => act.mutate({ action })}>
            {t(`bulk.${action}`)}
          </Button>
        ))}
        <Text size="sm" c="dimmed">
          {count ? t("bulk.selected", { count }) : t("bulk.hint")}
        </Text>
        {count > 0 && count < matching && (
          <Button size="compact-sm" variant="subtle" onClick={() => onSelect("all")}>
            {t("bulk.all", { count: matching })}
          </Button>
        )}
        <Text size="sm" role="status" ml="auto">
          {act.data && t("bulk.outcome", act.data)}
        </Text>
      </Group>
      <ErrorAlert error={act.error} />
    </>
  );
}
