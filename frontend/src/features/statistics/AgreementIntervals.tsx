import type { Project } from "../../api/types";
import { TablePanel } from "./TablePanel";
import { useTables } from "./useTables";

/** The agreement as a paper reports it. */
export function AgreementIntervals({ project }: { project: Project }) {
  const { found, fileOf } = useTables(project.id);
  const table = found.data?.tables.find(({ name }) => name === "agreement");
  return table && <TablePanel table={table} fileOf={found.data?.pending ? undefined : fileOf} />;
}
