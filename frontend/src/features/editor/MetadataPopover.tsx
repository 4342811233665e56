import { Popover, Table } from "@mantine/core";
import { IconInfoCircle } from "@tabler/icons-react";

import type { Work } from "../../api/types";
import { useLocale } from "./strings";
import { ToolButton } from "./ToolButton";

/** Where an item came from, and the other columns of its row. */
export function MetadataPopover({ work }: { work: Work }) {
  const { t } = useLocale();
  const rows = [[t("work.source"), work.source], ...Object.entries(work.metadata)];
  return (
    <Popover shadow="md" width={420}>
      <Popover.Target>
        <ToolButton label={t("work.details")} icon={IconInfoCircle} />
      </Popover.Target>
      <Popover.Dropdown mah="60vh" style={{ overflowY: "auto" }}>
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
      </Popover.Dropdown>
    </Popover>
  );
}
