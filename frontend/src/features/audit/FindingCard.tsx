import { Anchor, Button, Group, Menu, Paper, Stack, Text } from "@mantine/core";
import { useIntersection } from "@mantine/hooks";
import { useEffect, useState } from "react";
import { Link } from "react-router";

import { layerOf } from "../../api/layers";
import type { Project, Schemas } from "../../api/types";
import { useScheme } from "../../api/useScheme";
import { FoundDialog } from "../../ui/cases/FoundDialog";
import { LabelName } from "../../ui/cases/LabelName";
import { searchFor } from "../../ui/desk";
import { once } from "../../ui/once";
import { percent } from "../../ui/percent";
import { CaseText } from "./CaseText";
import { useLocale } from "./strings";

const IN_SIGHT = 0.9; // of a card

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
  const scheme = useScheme(project.id);
  const labels = scheme[layerOf(scheme, finding.hit.label) ?? "labels"] ?? [];
  const { ref, entry } = useIntersection({ threshold: IN_SIGHT });
  const isInSight = (entry?.intersectionRatio ?? 0) >= IN_SIGHT;
  useEffect(() => onSight(finding.id, isInSight), [onSight, finding.id, isInSight]);
  const [isOpen, setOpen] = useState(false);
  const { hit, proposed, reasons, instead, regrouped } = finding;
  const { alike, agreeing } = reasons;
  const nameOf = (label: string) =>
    say(labels.find((one) => one.name === label)?.names ?? { en: label, zh: label });
  const isOther = proposed !== hit.label;
  const why = [
    isOther &&
      t("audit.likelier", {
        proposed: nameOf(proposed),
        chance: percent(reasons.proposed_chance),
        name: nameOf(hit.label),
        present: reasons.chance < 0.005 ? "<1%" : percent(reasons.chance),
      }),
    isOther && alike && t("audit.alike", { count: alike, agreeing, name: nameOf(hit.label) }),
    instead && t(hit.head ? "audit.otherWords" : "audit.instead", { head: instead }),
    regrouped && t("audit.regrouped", { span: regrouped.join("–"), present: hit.span.join("–") }),
  ];
  const small = { size: "xs", variant: "default", disabled: isBusy } as const;
  const key = (letter: string) => hasKeys && <kbd className="key">{letter}</kbd>;
  const review = `/items/${hit.item}/review${searchFor(hit.anchor)}`;
  return (
    <Paper
      ref={ref}
      component="section"
      aria-label={hit.title}
      withBorder
      p="sm"
      className="finding"
      mod={{ current: hasKeys }}
    >
      <Stack gap={8}>
        <Group gap="sm" wrap="nowrap">
          <LabelName project={project.id} label={hit.label} nuclearity={hit.nuclearity} />
          {hit.head && <Text size="sm">{t("audit.of", { head: hit.head })}</Text>}
          <Text size="xs" c="dimmed" lang="zh" truncate flex={1}>
            {hit.title}
          </Text>
          <Anchor component="button" size="xs" flex="none" onClick={() => setOpen(true)}>
            {t("audit.whole")}
          </Anchor>
        </Group>
        <CaseText finding={finding} />
        <Text size="sm" className="user-text">
          {why.filter(Boolean).join(t("audit.between"))}
        </Text>
        <Group gap="xs">
          {isOther ? (
            <Button
              {...small}
              variant="light"
              rightSection={key("C")}
              onClick={once(() => onDecide(proposed))}
            >
              {t("audit.correct", { name: nameOf(proposed) })}
            </Button>
          ) : (
            <Button size="xs" variant="light" component={Link} to={review}>
              {t(hit.nuclearity ? "audit.regroup" : hit.head ? "audit.edit" : "audit.moveHead")}
            </Button>
          )}
          <Button {...small} rightSection={key("Y")} onClick={once(() => onDecide())}>
            {t("audit.keep")}
          </Button>
          <Menu position="bottom-start" shadow="md">
            <Menu.Target>
              <Button {...small}>{t("audit.other")}</Button>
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
                  <Menu.Item
                    key={one.name}
                    py={4}
                    className="user-text"
                    onClick={once(() => onDecide(one.name))}
                  >
                    {say(one.names)}
                  </Menu.Item>
                ))}
            </Menu.Dropdown>
          </Menu>
          {isOther && (
            <Button size="xs" variant="subtle" component={Link} to={review}>
              {t("audit.edit")}
            </Button>
          )}
        </Group>
      </Stack>
      {isOpen && <FoundDialog project={project.id} hit={hit} onClose={() => setOpen(false)} />}
    </Paper>
  );
}
