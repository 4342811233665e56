import { Table } from "@mantine/core";

import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { useLocale } from "./strings";
import type { Agreement } from "./types";

export function AgreementTable(props: { project: Project; rows: [string, Agreement][] }) {
  const { t } = useLocale();
  const { measures } = useKind(props.project.kind).useLabelNames(props.project.id);
  const labels = measures.slice(1);
  const heads = [
    t("dashboard.compared"),
    ...measures.map(({ name }) => name),
    ...labels.map(({ name }) => `κ ${name}`),
  ];
  return (
    <Table horizontalSpacing={0} layout="fixed" ta="right">
      <Table.Thead>
        <Table.Tr>
          <Table.Td w="34%" />
          {heads.map((head) => (
            <Table.Th key={head} ta="right">
              {head}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {props.rows.map(([name, { items, scores, kappas }]) => (
          <Table.Tr key={name}>
            <Table.Td ta="left" className="user-text">
              {name}
            </Table.Td>
            <Table.Td>{items}</Table.Td>
            {measures.map(({ key }) => (
              <Table.Td key={key}>
                {"span" in scores ? (scores[key] ?? 0).toFixed(1) : "–"}
              </Table.Td>
            ))}
            {labels.map(({ key }) => (
              <Table.Td key={key}>{kappas[key]?.toFixed(2) ?? "–"}</Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
