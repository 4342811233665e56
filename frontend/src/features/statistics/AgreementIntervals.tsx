import { useSearchParams } from "react-router";

import type { Project } from "../../api/types";
import { TablePanel } from "./TablePanel";
import { useTables } from "./useTables";

/** The agreement as a paper reports it. */
export function AgreementIntervals({ project }: { project: Project }) {
  const { found, fileOf } = useTables(project.id);
  const [search] = useSearchParams();
  if (search.has("value")) return null; // the page shows one metadata value, and this table covers all
  const table = found.data?.tables.find(({ name }) => name === "agreement");
  return table && <TablePanel table={table} fileOf={found.data?.pending ? undefined : fileOf} />;
}
