import { Button, Group, Menu, Paper, Stack, Text } from "@mantine/core";
import { useIntersection } from "@mantine/hooks";
import { type MouseEvent, useEffect } from "react";
import { Link } from "react-router";

import type { Project, Schemas } from "../../api/types";
import { useScheme } from "../../api/useScheme";
import { HitLine } from "../../ui/cases/HitLine";
import { LabelName } from "../../ui/cases/LabelName";
import { searchFor } from "../../ui/desk";
import { percent } from "../../ui/percent";
import { useLocale } from "./strings";

const UNSURE = 0.1;
const IN_SIGHT = 0.95; // of a card

interface Props {
  project: Project;
  finding: Schemas["Finding"];
  isBusy: boolean;
  hasKeys: boolean;
  /** Without a label, it is kept. */
  onDecide: (label?: string) => void;
  onSight: (id: number, isInSight: boolean) => void;
}

export function FindingCard({ project, finding, isBusy, hasKeys, onDecide, onSight }: Props) {
  const { t, say } = useLocale();
  const { labels } = useScheme(project.id);
  const { ref, entry } = useIntersection({ threshold: IN_SIGHT });
  const isInSight = (entry?.intersectionRatio ?? 0) >= IN_SIGHT;
  useEffect(() => onSight(finding.id, isInSight), [onSight, finding.id, isInSight]);
  const { hit, proposed, reasons, instead } = finding;
  const { alike, agreeing, confidence = 1 } = reasons;
  const name = say(
    labels.find((one) => one.name === proposed)?.names ?? { en: proposed, zh: proposed },
  );
  const isOther = proposed !== hit.label;
  const why = [
    t("audit.chance", { chance: percent(reasons.chance) }),
    isOther && t("audit.likelier", { name, chance: percent(reasons.proposed_chance) }),
    alike && t("audit.alike", { alike, agreeing }),
    confidence < UNSURE && t("audit.misplaced", { chance: percent(confidence) }),
    instead && t("audit.instead", { head: instead }),
  ];
  // The second half of a double click would decide the next case.
  const once = (label?: string) => (event: MouseEvent) => event.detail < 2 && onDecide(label);
  const key = (letter: string) => hasKeys && <kbd className="key">{letter}</kbd>;
  return (
    <Paper ref={ref} component="section" aria-label={hit.title} withBorder p="sm">
      <Stack gap={6}>
        <Group gap="sm" wrap="nowrap">
          <LabelName project={project.id} label={hit.label} nuclearity={hit.nuclearity} />
          <Text size="xs" c="dimmed" lang="zh" truncate>
            {hit.title}
          </Text>
        </Group>
        <HitLine project={project.id} hit={hit} isAligned />
        <Text size="xs" c="dimmed" className="user-text">
          {why.filter(Boolean).join(" ")}
        </Text>
        <Group gap="xs">
          <Button
            size="xs"
            variant="default"
            disabled={isBusy}
            rightSection={key("Y")}
            onClick={once()}
          >
            {t("audit.keep")}
          </Button>
          {isOther && (
            <Button
              size="xs"
              variant="light"
              disabled={isBusy}
              rightSection={key("C")}
              onClick={once(proposed)}
            >
              {t("audit.correct", { name })}
            </Button>
          )}
          <Menu position="bottom-start" shadow="md">
            <Menu.Target>
              <Button size="xs" variant="default" disabled={isBusy}>
                {t("audit.other")}
              </Button>
            </Menu.Target>
            <Menu.Dropdown
              mah={320}
              style={{ overflowY: "auto" }}
              // A letter that is typed here looks for a label, and decides nothing.
              onKeyDown={(event) => event.stopPropagation()}
            >
              {labels
                .filter((one) => one.name !== hit.label)
                .map((one) => (
                  <Menu.Item key={one.name} py={4} className="user-text" onClick={once(one.name)}>
                    {say(one.names)}
                  </Menu.Item>
                ))}
            </Menu.Dropdown>
          </Menu>
          <Button
            size="xs"
            variant="subtle"
            component={Link}
            to={`/items/${hit.item}/review${searchFor(hit.place)}`}
          >
            {t("audit.edit")}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
