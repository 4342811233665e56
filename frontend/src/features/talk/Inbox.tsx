import { Badge, Button, Container, NavLink, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconInbox } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import { usePages } from "../../api/usePages";
import { searchFor } from "../../ui/desk";
import { Empty } from "../../ui/Empty";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useLocale } from "./strings";

export function InboxLink() {
  const { t } = useLocale();
  const { data } = useQuery({
    queryKey: ["inbox", "unread"],
    queryFn: () => unwrap(api.GET("/api/inbox/unread/")),
    refetchInterval: 60_000,
  });
  return (
    <Button
      component={Link}
      to="/inbox"
      variant="subtle"
      color="gray"
      c="dark"
      size="compact-sm"
      leftSection={<IconInbox size={16} />}
      rightSection={
        Boolean(data?.unread) && (
          <Badge size="sm" px={6} color="red.9">
            {data?.unread}
          </Badge>
        )
      }
    >
      <Text span inherit className="wide-only">
        {t("inbox.title")}
      </Text>
    </Button>
  );
}

export function InboxPage() {
  const { t, when } = useLocale();
  const { rows, error, more } = usePages(["inbox", "threads"], (page) =>
    unwrap(api.GET("/api/inbox/", { params: { query: { page } } })),
  );
  useDocumentTitle(t("common.pageTitle", { page: t("inbox.title") }));
  return (
    <Container size="md" py="lg">
      <Stack>
        <Title order={1} size="h2">
          {t("inbox.title")}
        </Title>
        <ErrorAlert error={error} />
        {rows?.length === 0 && <Empty>{t("inbox.empty")}</Empty>}
        {Boolean(rows?.length) && (
          <Paper withBorder style={{ overflow: "hidden" }}>
            {rows?.map((row) => (
              <NavLink
                key={row.id}
                component={Link}
                to={`/items/${row.item}${searchFor(row.place, "talk")}`}
                className="user-text"
                label={
                  <Text
                    size="sm"
                    lineClamp={3}
                    fw={row.is_unread ? 600 : undefined}
                    c={row.comment === null ? "dimmed" : undefined}
                  >
                    {t("inbox.said", {
                      name: row.last_by,
                      comment: row.comment ?? t("inbox.held"),
                    })}
                  </Text>
                }
                description={[row.title, row.project_name, when(row.last_at)].join(" · ")}
                py="sm"
                rightSection={
                  (row.is_unread || row.is_resolved) && (
                    <Badge variant="light" tt="none" color={row.is_unread ? "red" : "gray"}>
                      {t(row.is_unread ? "inbox.unread" : "inbox.resolved")}
                    </Badge>
                  )
                }
                disableRightSectionRotation
              />
            ))}
          </Paper>
        )}
        {more && (
          <Button variant="subtle" onClick={more}>
            {t("common.older")}
          </Button>
        )}
      </Stack>
    </Container>
  );
}
