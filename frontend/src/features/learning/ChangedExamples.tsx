import { Anchor, Badge, Group, Table } from "@mantine/core";
import { IconCheck, IconX } from "@tabler/icons-react";
import { Link } from "react-router";

import type { Kind } from "../../ui/kind";
import { More } from "../../ui/More";
import { useLocale } from "./strings";
import type { ModelComparison } from "./types";

type Labels = Record<string, string> | null;

interface Props {
  project: number;
  kind: Kind;
  names: string[];
  examples: ModelComparison["examples"];
}

/** The held-out items that changed most, with the nodes or heads that the versions differ on. */
export function ChangedExamples({ project, kind, names, examples }: Props) {
  const { t } = useLocale();
  const { describe } = kind.useLabelNames(project);
  const show = (labels: Labels) => (labels ? describe(labels) : kind.t("absent"));
  const marked = (labels: Labels, right: Labels) => (
    <Group gap={6} wrap="nowrap">
      {show(labels) === show(right) ? (
        <IconCheck size={15} color="var(--mantine-color-jade-7)" aria-label={t("models.right")} />
      ) : (
        <IconX size={15} color="var(--mantine-color-red-7)" aria-label={t("models.wrong")} />
      )}
      {show(labels)}
    </Group>
  );
  return (
    <More title={t("models.changed")}>
      <Table.ScrollContainer minWidth={520} type="native">
        <Table verticalSpacing={4}>
          <Table.Thead>
            <Table.Tr>
              {[kind.t("place"), t("models.final"), ...names].map((name) => (
                <Table.Th key={name}>{name}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          {examples.map(({ item, title, gain, changes }) => (
            <Table.Tbody key={item}>
              <Table.Tr bg="var(--mantine-color-gray-0)">
                <Table.Td colSpan={4}>
                  <Anchor component={Link} to={`/items/${item}`} size="sm" className="user-text">
                    {title}
                  </Anchor>
                  <Badge ml="sm" variant="light" color={gain > 0 ? "jade" : "red"} tt="none">
                    {t(gain > 0 ? "models.fewer" : "models.more", { count: Math.abs(gain) })}
                  </Badge>
                </Table.Td>
              </Table.Tr>
              {changes.map(({ place, right, active, candidate }, at) => (
                <Table.Tr key={at}>
                  <Table.Td className="user-text">{place}</Table.Td>
                  <Table.Td>{show(right)}</Table.Td>
                  <Table.Td>{marked(active, right)}</Table.Td>
                  <Table.Td>{marked(candidate, right)}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          ))}
        </Table>
      </Table.ScrollContainer>
    </More>
  );
}
