import { Button, Group, NativeSelect, Paper, Stack, Text } from "@mantine/core";
import type { MouseEvent } from "react";
import { Link } from "react-router";

import type { Project, Schemas } from "../../api/types";
import { useScheme } from "../../api/useScheme";
import { HitLine } from "../../ui/cases/HitLine";
import { LabelName } from "../../ui/cases/LabelName";
import { searchFor } from "../../ui/desk";
import { percent } from "../../ui/percent";
import { useLocale } from "./strings";

const UNSURE = 0.1;

interface Props {
  project: Project;
  finding: Schemas["Finding"];
  isBusy: boolean;
  hasKeys: boolean;
  /** Without a label, it is kept. */
  onDecide: (label?: string) => void;
}

export function FindingCard({ project, finding, isBusy, hasKeys, onDecide }: Props) {
  const { t, say } = useLocale();
  const { labels } = useScheme(project.id);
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
    <Paper component="section" aria-label={hit.title} withBorder p="sm">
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
          <NativeSelect
            size="xs"
            aria-label={t("audit.other")}
            value=""
            disabled={isBusy}
            onChange={(event) => onDecide(event.target.value)}
            data={[
              { value: "", label: t("audit.other") },
              ...labels
                .filter((one) => one.name !== hit.label)
                .map((one) => ({ value: one.name, label: say(one.names) })),
            ]}
          />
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
