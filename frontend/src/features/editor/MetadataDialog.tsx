import { Table } from "@mantine/core";

import type { Work } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { useLocale } from "./strings";

/** Where an item came from, and the other columns of its row. */
export function MetadataDialog({ work, onClose }: { work: Work; onClose: () => void }) {
  const { t } = useLocale();
  const rows = [[t("work.source"), work.source], ...Object.entries(work.metadata)];
  return (
    <Dialog title={t("work.details")} size={520} keys={{}} onClose={onClose}>
      <Table layout="fixed" className="user-text">
        <Table.Tbody>
          {rows.map(([name, value], at) => (
            <Table.Tr key={at}>
              <Table.Th w="30%">{name}</Table.Th>
              <Table.Td>{typeof value === "string" ? value : JSON.stringify(value)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Dialog>
  );
}
