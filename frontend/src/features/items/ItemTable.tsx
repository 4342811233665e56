import {
  ActionIcon,
  Anchor,
  Badge,
  Checkbox,
  Group,
  Table,
  Text,
  UnstyledButton,
} from "@mantine/core";
import {
  IconArrowDown,
  IconArrowUp,
  IconCheck,
  IconDots,
  IconEyeOff,
  IconFlagFilled,
  IconLock,
  IconSelector,
  IconUsers,
} from "@tabler/icons-react";
import { Link } from "react-router";

import type { Project } from "../../api/types";
import { STATUS_COLORS } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import { rowsOf } from "./metadataRows";
import { isTicked, type Selection, ticking } from "./selection";
import { useLocale } from "./strings";
import type { ItemRow } from "./types";
import type { Sort } from "./useFilter";

interface Props {
  project: Project;
  rows: ItemRow[];
  selection: Selection;
  onSelect: (selection: Selection) => void;
  sort?: Sort;
  onSort: (sort: Sort | "") => void;
  onDetails: (item: ItemRow) => void;
}

export function ItemTable(props: Props) {
  const { project, rows, selection, sort, onSelect, onSort, onDetails } = props;
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const ids = rows.map(({ id }) => id);
  const box = (label: string, these: number[]) => {
    const isOn = these.length > 0 && these.every((id) => isTicked(selection, id));
    return (
      <Checkbox
        size="xs"
        aria-label={label}
        checked={isOn}
        onChange={() => onSelect(ticking(selection, these, !isOn))}
      />
    );
  };
  const canReview = ({ status, is_withdrawn }: ItemRow) =>
    !is_withdrawn &&
    project.role !== "annotator" &&
    (status === "disputed" || status === "finished");
  const hasParts = rows.some(({ part }) => part !== "none");
  const hasConfidence = project.role !== "annotator";
  const sortable = (name: "size" | "confidence", label: string) => {
    const { order, Icon, next } =
      sort === name
        ? ({ order: "ascending", Icon: IconArrowUp, next: `-${name}` } as const)
        : sort === `-${name}`
          ? ({ order: "descending", Icon: IconArrowDown, next: "" } as const)
          : { order: undefined, Icon: IconSelector, next: name };
    return (
      <Table.Th w={120} ta="right" aria-sort={order}>
        <UnstyledButton className="item-sort" onClick={() => onSort(next)}>
          {label}
          <Icon size={14} aria-hidden />
        </UnstyledButton>
      </Table.Th>
    );
  };
  return (
    <Table
      className="item-table"
      highlightOnHover
      horizontalSpacing="sm"
      verticalSpacing="xs"
      layout="fixed"
    >
      <Table.Thead>
        <Table.Tr>
          {project.is_admin && (
            <Table.Th w={36} className="item-tick">
              {box(t("bulk.page"), ids)}
            </Table.Th>
          )}
          <Table.Th className="item-title">{t("items.title")}</Table.Th>
          <Table.Th w="11%">{t("items.source")}</Table.Th>
          {sortable("size", kind.t("size"))}
          {hasConfidence && sortable("confidence", t("items.confidence"))}
          <Table.Th w="11%">{t("items.people")}</Table.Th>
          <Table.Th w={150}>{t("items.status")}</Table.Th>
          {hasParts && <Table.Th w={76}>{t("filters.part")}</Table.Th>}
          <Table.Th w={96}>{t("items.model")}</Table.Th>
          <Table.Th w={48} aria-label={t("details.title")} />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((item) => (
          <Table.Tr key={item.id}>
            {project.is_admin && (
              <Table.Td className="item-tick">
                {box(t("bulk.one", { title: item.title }), [item.id])}
              </Table.Td>
            )}
            <Table.Td className="item-title user-text">
              <Anchor component={Link} to={`/items/${item.id}`} size="sm" lang="zh">
                {item.title}
              </Anchor>
              <Text size="xs" c="dimmed" lineClamp={1} lang="zh">
                {rowsOf(item.metadata)
                  .map(({ key, value }) => `${key}: ${value}`)
                  .join(" · ")}
              </Text>
            </Table.Td>
            <Table.Td className="item-minor">
              <Text size="sm" c="dimmed" truncate title={item.source}>
                {item.source}
              </Text>
            </Table.Td>
            <Table.Td ta="right" className="item-minor">
              {item.size}
            </Table.Td>
            {hasConfidence && (
              <Table.Td ta="right" className="item-minor">
                {item.confidence !== null && `${Math.round(100 * item.confidence)}%`}
              </Table.Td>
            )}
            <Table.Td className="item-people">
              <Assignees item={item} />
            </Table.Td>
            <Table.Td>
              <Group gap="4px 10px">
                <Badge variant="light" color={STATUS_COLORS[item.status]} tt="none">
                  {t(`status.${item.status}`)}
                </Badge>
                {item.is_returned && (
                  <Badge variant="outline" color="red.9" tt="none">
                    {t("items.marks.returned")}
                  </Badge>
                )}
                {item.is_proposed && (
                  <Badge variant="outline" color="indigo.8" tt="none">
                    {t("items.marks.proposed")}
                  </Badge>
                )}
                {canReview(item) && (
                  <Anchor component={Link} to={`/items/${item.id}/review`} size="sm">
                    {t("common.review")}
                  </Anchor>
                )}
              </Group>
            </Table.Td>
            {hasParts && (
              <Table.Td c="dimmed">
                {item.part !== "none" && t(`items.parts.${item.part}`)}
              </Table.Td>
            )}
            <Table.Td c="dimmed" className="item-minor">
              {item.model_version && t("models.version", { number: item.model_version })}
            </Table.Td>
            <Table.Td py={0} className="item-more">
              <ActionIcon
                variant="subtle"
                color="gray"
                display="flex"
                aria-label={t("details.of", { title: item.title })}
                onClick={() => onDetails(item)}
              >
                <IconDots size={16} />
              </ActionIcon>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function Assignees({ item }: { item: ItemRow }) {
  const { t } = useLocale();
  const icon = { size: 15, role: "img" };
  return (
    <Group gap={6} c="dimmed" className="user-text">
      {item.is_flagged && (
        <IconFlagFilled {...icon} color="#b4480e" title={t("items.marks.flagged")} />
      )}
      {item.slots > 1 && <IconUsers {...icon} title={t("items.slots", { slots: item.slots })} />}
      {item.is_protected && <IconLock {...icon} title={t("items.marks.protected")} />}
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
