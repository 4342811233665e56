import { Anchor, Button, Table } from "@mantine/core";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { usePages } from "../../api/usePages";
import { Empty } from "../../ui/Empty";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { Assignees } from "./ItemTable";
import { useLocale } from "./strings";
import type { ItemFilter } from "./types";

const REASONS = {
  disputed: { status: "disputed" },
  proposed: { mark: "proposed" },
  flagged: { mark: "flagged" },
} as const satisfies Record<string, ItemFilter>;

type Reason = keyof typeof REASONS;

/** The texts that wait for a reviewer, by why they do. */
export function ReviewTab({ project }: { project: Project }) {
  const reasons = Object.keys(REASONS) as Reason[];
  return reasons.map((reason) => <Waiting key={reason} {...{ project, reason }} />);
}

function Waiting({ project, reason }: { project: Project; reason: Reason }) {
  const { t } = useLocale();
  const key = ["projects", project.id, "waiting", reason, project.counts];
  const { rows, more, error } = usePages(key, (page) => {
    const params = { path: { id: project.id }, query: { ...REASONS[reason], page, page_size: 20 } };
    return unwrap(api.GET("/api/projects/{id}/items/", { params }));
  });
  if (!rows?.length && reason !== "disputed") return null;
  const way = reason === "flagged" ? "" : "/review";
  return (
    <Panel title={t(`waiting.${reason}`)} hint={t(`waiting.hints.${reason}`)}>
      <ErrorAlert error={error} />
      {rows?.length === 0 && <Empty>{t("waiting.none")}</Empty>}
      <Table horizontalSpacing={0} layout="fixed">
        <Table.Tbody>
          {rows?.map((item) => (
            <Table.Tr key={item.id}>
              <Table.Td className="user-text">
                <Anchor component={Link} to={`/items/${item.id}${way}`} size="sm" lang="zh">
                  {item.title}
                </Anchor>
              </Table.Td>
              <Table.Td w="35%" pl="sm">
                <Assignees item={item} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {more && (
        <Button variant="subtle" onClick={more}>
          {t("waiting.more")}
        </Button>
      )}
    </Panel>
  );
}
