import { Button, Group, NativeSelect, SimpleGrid, Table, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";

import { api, unwrap } from "../../api/client";
import type { Project, Schemas } from "../../api/types";
import { useMetadata } from "../../api/useMetadata";
import { Pending, whilePending } from "../../ui/cases/Pending";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";

const FILES = { csv: "CSV", tex: "LaTeX", svg: "SVG" };

/** The tables of a corpus paper. */
export function StatisticsTab({ project }: { project: Project }) {
  const { t, isChinese } = useLocale();
  const [search, setSearch] = useSearchParams();
  const [release, by] = [search.get("release") ?? "", search.get("by") ?? ""];
  const language = isChinese ? "zh" : "en";
  const query = { release: Number(release) || undefined, by, language } as const;
  const found = useQuery({
    queryKey: ["statistics", project.id, query],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{id}/statistics/", { params: { path: { id: project.id }, query } }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: whilePending,
  });
  const own = useMetadata(project.id).keys.map(({ name }) => name);
  const ask = (asked: Record<string, string>) =>
    setSearch(
      Object.entries(asked).filter(([, value]) => value),
      { replace: true },
    );
  const downloads = ({ name: table, plot }: Schemas["StatisticsTable"]) => (
    <Button.Group>
      {Object.entries(FILES).map(([suffix, name]) => {
        const asked = new URLSearchParams({
          table,
          suffix,
          by,
          language,
          ...(release && { release }),
        });
        const href = `/api/projects/${project.id}/statistics/file/?${asked}`;
        return (
          (plot || suffix !== "svg") && (
            <Button key={suffix} size="xs" variant="default" component="a" href={href} download>
              {name}
            </Button>
          )
        );
      })}
    </Button.Group>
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
              data={[{ value: "", label: t("statistics.part") }, ...(keys ?? own).filter(Boolean)]}
            />
          </Group>
          <ErrorAlert error={found.error} />
          <Pending count={pending} />
          {!tables[0].rows[0].at(-1) ? (
            <Text c="dimmed">{t("statistics.nothing")}</Text>
          ) : (
            tables.map((table) => (
              <Panel
                key={table.name}
                title={table.title}
                hint={table.name === "agreement" ? t("statistics.intervals") : undefined}
                action={!pending && downloads(table)}
              >
                <Figures {...table} />
              </Panel>
            ))
          )}
        </>
      )}
    </Loaded>
  );
}

function Figures({ title, heads, rows, plot }: Schemas["StatisticsTable"]) {
  const side = (column: number) => (typeof rows[0]?.[column] === "string" ? "left" : "right");
  const shown = (cell: unknown, column: number) =>
    typeof cell !== "number"
      ? String(cell ?? "–")
      : heads[column] === "%"
        ? cell.toFixed(1)
        : cell.toLocaleString("en");
  return (
    <SimpleGrid cols={{ base: 1, md: plot ? 2 : 1 }} spacing="xl">
      <div style={{ overflowX: "auto", maxWidth: 800 }} tabIndex={0}>
        <Table verticalSpacing={2} className="user-text">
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
                  <Table.Td key={column} ta={side(column)} style={{ whiteSpace: "nowrap" }}>
                    {shown(cell, column)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {plot && (
        <img
          alt={title}
          src={`data:image/svg+xml,${encodeURIComponent(plot)}`}
          style={{ maxWidth: "100%" }}
        />
      )}
    </SimpleGrid>
  );
}
