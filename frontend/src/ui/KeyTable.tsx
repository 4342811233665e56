import { Table, Title } from "@mantine/core";
import type { ReactNode } from "react";

const KEY = { marginLeft: 4, padding: "1px 6px", fontSize: 12 };

/** One group of shortcuts in a help dialog. A row is what happens, and its keys between spaces. */
export function KeyTable({ title, rows }: { title: string; rows: [ReactNode, string][] }) {
  return (
    <section>
      <Title order={3} size="h6">
        {title}
      </Title>
      <Table horizontalSpacing={0} verticalSpacing={6} mb="md">
        <Table.Tbody>
          {rows.map(([action, keys], at) => (
            <Table.Tr key={at}>
              <Table.Td>{action}</Table.Td>
              <Table.Td ta="right" style={{ whiteSpace: "nowrap" }}>
                {keys.match(/\S+/g)?.map((key) => (
                  <kbd key={key} className="key" style={KEY}>
                    {key}
                  </kbd>
                ))}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </section>
  );
}
