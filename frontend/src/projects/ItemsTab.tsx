import {
  Anchor,
  Badge,
  Button,
  Group,
  Pagination,
  Paper,
  SegmentedControl,
  Stack,
  Table,
  Text,
  TextInput,
} from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";

import { api, unwrap } from "../api/client";
import type { Project } from "../api/types";
import { useLocale } from "../i18n";
import { Loaded } from "../shell/Loaded";
import { STATUS_COLORS, STATUSES, total } from "./status";

const PAGE_SIZE = 50;

export function ItemsTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const { kind } = project;
  // In the address, so that Back returns from an item to the same list.
  const [params, setParams] = useSearchParams();
  const status = STATUSES.find((name) => name === params.get("status"));
  const [typed, setTyped] = useState("");
  const search = useDebouncedValue(typed.trim(), 250)[0] || undefined;
  const listed = status ? project.counts[status] : total(project.counts);
  const page = Math.min(Number(params.get("page")) || 1, Math.ceil(listed / PAGE_SIZE) || 1);
  const show = (status = "", page = 1) => setParams({ status, page: `${page}` }, { replace: true });
  const query = { status, search, page, page_size: PAGE_SIZE };
  const items = useQuery({
    queryKey: ["projects", project.id, "items", query],
    queryFn: () =>
      unwrap(api.GET("/api/projects/{id}/items/", { params: { path: { id: project.id }, query } })),
    placeholderData: keepPreviousData,
  });

  if (total(project.counts) === 0) {
    return (
      <Stack align="center" p={60}>
        <Text c="dimmed">{t(`kinds.${kind}.noItems`)}</Text>
        {project.is_admin && (
          <Button component={Link} to={`/projects/${project.id}/import`}>
            {t(`kinds.${kind}.add`)}
          </Button>
        )}
      </Stack>
    );
  }
  return (
    <>
      <Group justify="space-between">
        <SegmentedControl
          value={status ?? ""}
          onChange={(name) => show(name)}
          data={[
            { value: "", label: `${t("items.all")} ${total(project.counts)}` },
            ...STATUSES.map((name) => ({
              value: name,
              label: `${t(`status.${name}`)} ${project.counts[name]}`,
            })),
          ]}
        />
        <TextInput
          type="search"
          w={260}
          aria-label={t("items.search")}
          placeholder={t("items.search")}
          leftSection={<IconSearch size={16} />}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            show(status);
          }}
        />
      </Group>
      <Loaded query={items}>
        {({ results, count }) => (
          <>
            <Paper withBorder>
              <Table highlightOnHover horizontalSpacing="md" verticalSpacing="xs" layout="fixed">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th>{t("items.title")}</Table.Th>
                    <Table.Th w="22%">{t("items.source")}</Table.Th>
                    <Table.Th w={120} ta="right">
                      {t(`kinds.${kind}.size`)}
                    </Table.Th>
                    <Table.Th w={150}>{t("items.status")}</Table.Th>
                    <Table.Th w={110}>{t("items.model")}</Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {results.map((item) => (
                    <Table.Tr key={item.id}>
                      <Table.Td className="user-text">
                        <Anchor component={Link} to={`/items/${item.id}`} size="sm" lang="zh">
                          {item.title}
                        </Anchor>
                      </Table.Td>
                      <Table.Td>
                        <Text size="sm" c="dimmed" truncate title={item.source}>
                          {item.source}
                        </Text>
                      </Table.Td>
                      <Table.Td ta="right">{item.size}</Table.Td>
                      <Table.Td>
                        <Badge variant="light" color={STATUS_COLORS[item.status]} tt="none">
                          {t(`status.${item.status}`)}
                        </Badge>
                      </Table.Td>
                      <Table.Td c="dimmed">
                        {item.model_version && t("models.version", { number: item.model_version })}
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
              {count === 0 && (
                <Text c="dimmed" ta="center" p="xl">
                  {t("items.noMatch")}
                </Text>
              )}
            </Paper>
            <Pagination
              mx="auto"
              hideWithOnePage
              withControls={false}
              total={Math.ceil(count / PAGE_SIZE)}
              value={page}
              onChange={(number) => show(status, number)}
            />
          </>
        )}
      </Loaded>
    </>
  );
}
