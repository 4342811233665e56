import { Anchor, Badge, Checkbox, Group, Table, Text } from "@mantine/core";
import { IconCheck, IconEyeOff, IconFlagFilled, IconUsers } from "@tabler/icons-react";
import { Link } from "react-router";

import type { Project } from "../../api/types";
import { STATUS_COLORS } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import type { Selection } from "./BulkBar";
import { useLocale } from "./strings";
import type { ItemRow } from "./types";

interface Props {
  project: Project;
  rows: ItemRow[];
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

export function ItemTable({ project, rows, selection, onSelect }: Props) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const ids = rows.map(({ id }) => id);
  const chosen = selection === "all" ? ids : selection;
  const box = (label: string, these: number[]) => {
    const isOn = these.length > 0 && these.every((id) => chosen.includes(id));
    const rest = chosen.filter((id) => !these.includes(id));
    return (
      <Checkbox
        size="xs"
        aria-label={label}
        checked={isOn}
        onChange={() => onSelect(isOn ? rest : [...rest, ...these])}
      />
    );
  };
  const canReview = ({ status }: ItemRow) =>
    project.role !== "annotator" && (status === "disputed" || status === "finished");
  return (
    <Table highlightOnHover horizontalSpacing="sm" verticalSpacing="xs" layout="fixed">
      <Table.Thead>
        <Table.Tr>
          {project.is_admin && <Table.Th w={36}>{box(t("bulk.page"), ids)}</Table.Th>}
          <Table.Th>{t("items.title")}</Table.Th>
          <Table.Th w="13%">{t("items.source")}</Table.Th>
          <Table.Th w={110} ta="right">
            {kind.t("size")}
          </Table.Th>
          <Table.Th w="17%">{t("items.people")}</Table.Th>
          <Table.Th w={170}>{t("items.status")}</Table.Th>
          <Table.Th w={96}>{t("items.model")}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((item) => (
          <Table.Tr key={item.id}>
            {project.is_admin && (
              <Table.Td>{box(t("bulk.one", { title: item.title }), [item.id])}</Table.Td>
            )}
            <Table.Td className="user-text">
              <Anchor component={Link} to={`/items/${item.id}`} size="sm" lang="zh">
                {item.title}
              </Anchor>
            </Table.Td>
            <Table.Td>
              <Text size="sm" c="dimmed" truncate title={item.source}>
                {item.source}
              </Text>
            </Table.Td>
            <Table.Td ta="right">{item.size}</Table.Td>
            <Table.Td>
              <Assignees item={item} />
            </Table.Td>
            <Table.Td>
              <Group gap="xs" wrap="nowrap">
                <Badge variant="light" color={STATUS_COLORS[item.status]} tt="none">
                  {t(`status.${item.status}`)}
                </Badge>
                {canReview(item) && (
                  <Anchor component={Link} to={`/items/${item.id}/review`} size="sm">
                    {t("common.review")}
                  </Anchor>
                )}
              </Group>
            </Table.Td>
            <Table.Td c="dimmed">
              {item.model_version && t("models.version", { number: item.model_version })}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Assignees({ item }: { item: ItemRow }) {
  const { t } = useLocale();
  const icon = { size: 15, role: "img" };
  return (
    <Group gap={6} c="dimmed" className="user-text">
      {item.is_flagged && (
        <IconFlagFilled {...icon} color="#b4480e" title={t("items.marks.flagged")} />
      )}
      {item.slots > 1 && <IconUsers {...icon} title={t("items.marks.double")} />}
      {item.is_blind && <IconEyeOff {...icon} title={t("items.marks.blind")} />}
      {item.holders.map(({ username, state }) => (
        <Text key={username} size="sm" c="dark">
          {username}
          {state === "submitted" && <IconCheck {...icon} size={12} title={t("items.submitted")} />}
        </Text>
      ))}
    </Group>
  );
}
