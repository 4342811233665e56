import { Button, CloseButton, Group, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";

import type { Project } from "../../api/types";
import { usePeople } from "../../api/usePeople";
import { ActionBar } from "../../ui/ActionBar";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Outcome } from "../../ui/Outcome";
import { JobNotices } from "./JobNotices";
import { MetadataDialog } from "./MetadataDialog";
import { PseudonymsDialog } from "./PseudonymsDialog";
import { ALL, NONE, type Selection, sizeOf, targetOf } from "./selection";
import { useLocale } from "./strings";
import type { BulkRequest, ItemFilter, Target } from "./types";
import { useBulk } from "./useBulk";
import { PARTS } from "./useFilter";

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
  const target = targetOf(selection, filter);
  const count = sizeOf(selection, matching);
  const [isDescribing, setDescribing] = useState(false);
  const [isRenaming, setRenaming] = useState(false);
  const [renaming, setRenamingJob] = useState<number>();
  const { hasPseudonyms } = useKind(project.kind);
  const bulk = useBulk(project);
  const act = (what: BulkRequest) => bulk.mutate({ ...what, ...target });
  const disabled = bulk.isPending;
  const { job, changed, matched, pieces } = bulk.data ?? {};
  const said = [
    !job && t("done.bulk", { changed, matched }),
    pieces && t("done.pieces", { count: pieces }),
  ]
    .filter(Boolean)
    .join(" · ");
  const choice = (label: string, what: BulkRequest) => (
    <Menu.Item key={label} onClick={() => act(what)}>
      {label}
    </Menu.Item>
  );
  const menu = (label: string, choices: ReactNode) => (
    <Menu position="top-start">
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
      <ActionBar>
        {count > 0 && (
          <Group gap="xs">
            <Text size="sm" fw={600} pl={6}>
              {t("bulk.selected", { count })}
            </Text>
            {count < matching && (
              <Button size="compact-sm" variant="subtle" onClick={() => onSelect(ALL)}>
                {t("bulk.all", { count: matching })}
              </Button>
            )}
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
                    {hasPseudonyms && (
                      <Menu.Item onClick={() => setRenaming(true)}>
                        {t("bulk.pseudonyms")}
                      </Menu.Item>
                    )}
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
            <CloseButton aria-label={t("bulk.clear")} onClick={() => onSelect(NONE)} />
          </Group>
        )}
        {bulk.data && said && <Outcome onClose={bulk.reset}>{said}</Outcome>}
        <ErrorAlert error={bulk.error} />
        <JobNotices project={project} kind="bulk" started={bulk.data?.job?.id} />
        {hasPseudonyms && <JobNotices project={project} kind="pseudonyms" started={renaming} />}
      </ActionBar>
      {isRenaming && (
        <PseudonymsDialog
          {...{ project, target }}
          onStarted={setRenamingJob}
          onClose={() => setRenaming(false)}
        />
      )}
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
