import { Group, NativeSelect } from "@mantine/core";
import { useSearchParams } from "react-router";

import type { Project } from "../../api/types";
import { useMetadata } from "../../api/useMetadata";
import { Pending } from "../../ui/cases/Pending";
import { Empty } from "../../ui/Empty";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { useLocale } from "./strings";
import { TablePanel } from "./TablePanel";
import { useTables } from "./useTables";

/** The tables of a corpus paper. Today's agreement has a page of its own. */
export function StatisticsTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const [, setSearch] = useSearchParams();
  const { found, release, by, fileOf } = useTables(project.id);
  const metadata = useMetadata(project.id).keys.map(({ name }) => name);
  const ask = (asked: Record<string, string>) =>
    setSearch(
      Object.entries(asked).filter(([, value]) => value),
      { replace: true },
    );
  return (
    <Loaded query={found}>
      {({ tables, releases, keys, pending }) => (
        <>
          <Group>
            <NativeSelect
              label={t("statistics.of")}
              value={release}
              onChange={(event) => ask({ release: event.target.value })}
              data={[
                { value: "", label: t("statistics.now") },
                ...releases.map(({ id, name }) => ({
                  value: `${id}`,
                  label: t("statistics.release", { name }),
                })),
              ]}
            />
            <NativeSelect
              label={t("statistics.by")}
              value={by}
              onChange={(event) => ask({ release, by: event.target.value })}
              data={[
                { value: "", label: t("statistics.part") },
                ...(keys ?? metadata).filter(Boolean),
              ]}
            />
          </Group>
          <ErrorAlert error={found.error} />
          <Pending count={pending} />
          {!tables[0].rows[0].at(-1) ? (
            <Empty>{t("statistics.nothing")}</Empty>
          ) : (
            tables
              .filter(({ name }) => release || name !== "agreement")
              .map((table) => (
                <TablePanel key={table.name} table={table} fileOf={pending ? undefined : fileOf} />
              ))
          )}
        </>
      )}
    </Loaded>
  );
}
