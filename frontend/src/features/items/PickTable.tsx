import { Table } from "@mantine/core";

import type { Project, Schemas } from "../../api/types";
import { useKind } from "../../ui/kind";
import { useLocale } from "./strings";
import type { PickReason } from "./types";

const percent = (share = 0) => Math.round(100 * share);

/** Its titles are no links: opening a text would hold its slot. */
export function PickTable({ project, picks }: { project: Project; picks: Schemas["Pick"][] }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { nameOf } = kind.useLabelNames(project.id);
  const why = (reason: PickReason) =>
    t(`pick.reasons.${reason.way}`, {
      disputed: reason.disputed,
      decisions: reason.decisions,
      used: reason.used,
      label: reason.label && nameOf(reason.label),
      confidence: percent(reason.confidence),
      chance: percent(reason.chance),
      likeness: percent(reason.likeness),
    });
  return (
    <div className="pick-table" role="region" aria-label={t("pick.title")} tabIndex={0}>
      <Table layout="fixed" stickyHeader>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t("items.title")}</Table.Th>
            <Table.Th w={110} ta="right">
              {kind.t("size")}
            </Table.Th>
            <Table.Th w="50%" pl="lg">
              {t("pick.why")}
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody className="user-text">
          {picks.map(({ id, title, size, reason }) => (
            <Table.Tr key={id}>
              <Table.Td lang="zh">{title}</Table.Td>
              <Table.Td ta="right">{size}</Table.Td>
              <Table.Td pl="lg">{why(reason)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
