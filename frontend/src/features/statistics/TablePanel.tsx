import "./statistics.css";

import { Button, Table } from "@mantine/core";

import type { Schemas } from "../../api/types";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";

const FILES = { csv: "CSV", tex: "LaTeX", svg: "SVG" };

interface Props {
  table: Schemas["StatisticsTable"];
  /** Without it, the table is incomplete and cannot be downloaded yet. */
  fileOf?: (table: string, suffix: string) => string;
}

export function TablePanel({ table: { name, title, heads, rows, decimals, plot }, fileOf }: Props) {
  const { t } = useLocale();
  const files = Object.entries(FILES).filter(([suffix]) => plot || suffix !== "svg");
  const downloads = fileOf && (
    <Button.Group>
      {files.map(([suffix, label]) => (
        <Button
          key={suffix}
          size="xs"
          variant="default"
          component="a"
          href={fileOf(name, suffix)}
          download
        >
          {label}
        </Button>
      ))}
    </Button.Group>
  );
  const side = (column: number) => (typeof rows[0]?.[column] === "string" ? "left" : "right");
  const shown = (cell: unknown, column: number) =>
    typeof cell === "number"
      ? cell.toLocaleString("en", { minimumFractionDigits: decimals[column] })
      : String(cell ?? "–");
  return (
    <Panel
      title={title}
      hint={name === "agreement" ? t("statistics.intervals") : undefined}
      action={downloads}
    >
      <div className="statistics">
        <div tabIndex={0}>
          <Table verticalSpacing={3} horizontalSpacing={8}>
            <Table.Thead>
              <Table.Tr>
                {heads.map((head, column) =>
                  head ? (
                    <Table.Th key={column} ta={side(column)}>
                      {head}
                    </Table.Th>
                  ) : (
                    <Table.Td key={column} />
                  ),
                )}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {rows.map((row, at) => (
                <Table.Tr key={at}>
                  {row.map((cell, column) => (
                    <Table.Td key={column} ta={side(column)}>
                      {shown(cell, column)}
                    </Table.Td>
                  ))}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </div>
        {plot && <img alt={title} src={`data:image/svg+xml,${encodeURIComponent(plot)}`} />}
      </div>
    </Panel>
  );
}
