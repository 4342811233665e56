import { Table } from "@mantine/core";
import type { ReactNode } from "react";

/** Each row is a name and its figures. On a phone it becomes a block, with the heads repeated. */
export function FigureTable({ heads, rows }: { heads: string[]; rows: ReactNode[][] }) {
  return (
    <Table className="figures" horizontalSpacing={0} layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Td w={heads.length > 6 ? "14%" : "34%"} />
          {heads.map((head) => (
            <Table.Th key={head}>{head}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(([name, ...figures], row) => (
          <Table.Tr key={row}>
            <Table.Th scope="row" className="user-text">
              {name}
            </Table.Th>
            {figures.map((figure, column) => (
              <Table.Td key={column} data-head={heads[column]}>
                {figure ?? "–"}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

/** Active minutes and corrections per answer. */
export const means = (row: { mean_seconds: number | null; mean_corrections: number | null }) => [
  row.mean_seconds ? (row.mean_seconds / 60).toFixed(1) : null,
  row.mean_corrections?.toFixed(1),
];
