import { Button, Group, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";

import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobNotices } from "./JobNotices";
import { MetadataDialog } from "./MetadataDialog";
import type { Selection } from "./selection";
import { useLocale } from "./strings";
import type { BulkRequest, ItemFilter, Target } from "./types";
import { useBulk } from "./useBulk";
import { PARTS } from "./useFilter";
import { usePeople } from "../../api/usePeople";

const SLOTS = [1, 2, 3, 4, 5];
const BUTTON = { size: "xs", variant: "default" };

interface Props {
  project: Project;
  filter: ItemFilter;
  matching: number;
  hasFlags: boolean;
  selection: Selection;
  onSelect: (selection: Selection) => void;
  onErase: (target: Target) => void;
}

export function BulkBar(props: Props) {
  const { project, filter, matching, hasFlags, selection, onSelect, onErase } = props;
  const { t } = useLocale();
  const people = usePeople(project);
  const target = { filter, items: selection === "all" ? undefined : selection };
  const count = target.items?.length ?? matching;
  const [isDescribing, setDescribing] = useState(false);
  const bulk = useBulk(project);
  const act = (what: BulkRequest) => bulk.mutate({ ...what, ...target });
  const disabled = !count || bulk.isPending;
  const choice = (label: string, what: BulkRequest) => (
    <Menu.Item key={label} onClick={() => act(what)}>
      {label}
    </Menu.Item>
  );
  const menu = (label: string, choices: ReactNode) => (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button {...BUTTON} disabled={disabled} rightSection={<IconChevronDown size={14} />}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={360} style={{ overflowY: "auto" }}>
        {choices}
      </Menu.Dropdown>
    </Menu>
  );
  const plain = (action: "restore" | "unassign" | "unflag") => (
    <Button {...BUTTON} disabled={disabled} onClick={() => act({ action })}>
      {t(`bulk.${action}`)}
    </Button>
  );
  return (
    <>
      <Group gap="xs" className={count ? undefined : "bulk-idle"}>
        {project.is_archived || filter.withdrawn ? (
          <>
            {!project.is_archived && plain("restore")}
            <Button {...BUTTON} disabled={disabled} onClick={() => onErase(target)}>
              {t("bulk.erase")}
            </Button>
          </>
        ) : (
          <>
            {menu(
              t("bulk.assign"),
              people.map(({ user, username }) =>
                choice(username, { action: "assign", person: user }),
              ),
            )}
            {plain("unassign")}
            {hasFlags && plain("unflag")}
            {menu(
              t("bulk.slots"),
              SLOTS.map((slots) =>
                choice(t(slots > 1 ? "bulk.people" : "bulk.person", { slots }), {
                  action: "slots",
                  slots,
                }),
              ),
            )}
            {menu(
              t("bulk.part"),
              PARTS.map((part) => choice(t(`items.parts.${part}`), { action: "part", part })),
            )}
            {menu(
              t("bulk.more"),
              <>
                <Menu.Item onClick={() => setDescribing(true)}>{t("bulk.metadata")}</Menu.Item>
                {(["protect", "unprotect"] as const).map((action) =>
                  choice(t(`bulk.${action}`), { action }),
                )}
                <Menu.Divider />
                {choice(t("bulk.withdraw"), { action: "withdraw" })}
                <Menu.Item color="red.9" onClick={() => onErase(target)}>
                  {t("bulk.erase")}
                </Menu.Item>
              </>,
            )}
          </>
        )}
        <Text size="sm" c="dimmed">
          {count ? t("bulk.selected", { count }) : t("bulk.hint")}
        </Text>
        {count > 0 && count < matching && (
          <Button size="compact-sm" variant="subtle" onClick={() => onSelect("all")}>
            {t("bulk.all", { count: matching })}
          </Button>
        )}
        <Text size="sm" role="status" ml="auto">
          {bulk.data &&
            [
              !bulk.data.job &&
                t("done.bulk", { changed: bulk.data.changed, matched: bulk.data.matched }),
              bulk.data.pieces && t("done.pieces", { count: bulk.data.pieces }),
            ]
              .filter(Boolean)
              .join(" · ")}
        </Text>
      </Group>
      <ErrorAlert error={bulk.error} />
      <JobNotices project={project} kind="bulk" started={bulk.data?.job?.id} />
      {isDescribing && (
        <MetadataDialog
          project={project}
          count={count}
          onApply={(metadata) => act({ action: "metadata", metadata })}
          onClose={() => setDescribing(false)}
        />
      )}
    </>
  );
}
