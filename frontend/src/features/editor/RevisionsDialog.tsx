import { Button, NavLink, Stack, Text } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Labels, Work } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { useLocale } from "./strings";

interface Props {
  work: Work;
  onRestore?: (labels: Labels) => void;
  onClose: () => void;
}

export function RevisionsDialog({ work, onRestore, onClose }: Props) {
  const { t, when } = useLocale();
  const { LabelsView } = useKind(work.kind);
  const [at, setAt] = useState(0);
  const list = useInfiniteQuery({
    queryKey: ["work", work.id, "revisions"],
    queryFn({ pageParam: page }) {
      const params = { path: { id: work.id }, query: { page } };
      return unwrap(api.GET("/api/items/{id}/revisions/", { params }));
    },
    initialPageParam: 1,
    getNextPageParam: (last, pages) => (last.next ? pages.length + 1 : undefined),
    gcTime: 0,
  });
  const revisions = list.data?.pages.flatMap(({ results }) => results) ?? [];
  const id = revisions.at(at)?.id ?? 0;
  const chosen = useQuery({
    queryKey: ["revisions", id, work.edition, work.scheme_version],
    queryFn: () => unwrap(api.GET("/api/revisions/{id}/text/", byId(id))),
    enabled: id > 0,
    placeholderData: keepPreviousData,
  });
  const keys = {
    arrowup: () => setAt(Math.max(at - 1, 0)),
    arrowdown: () => setAt(Math.max(0, Math.min(at + 1, revisions.length - 1))),
  };
  const carried = chosen.isPlaceholderData ? undefined : chosen.data?.carried;
  const isEarlier = carried && chosen.data?.edition !== work.edition;
  function restore() {
    if (carried) onRestore?.(carried.labels);
    onClose();
  }
  return (
    <Dialog title={t("history.title")} size={1180} {...{ keys, onClose }}>
      <ErrorAlert error={list.error} />
      {list.isSuccess && !id && <Text c="dimmed">{t("history.none")}</Text>}
      {id > 0 && (
        <div className="revisions">
          <Stack gap="xs" mih={0}>
            <Stack gap={0} flex={1} style={{ overflowY: "auto" }}>
              {revisions.map(
                (
                  { id, author, is_review, is_carried, is_proposal, submitted, created_at },
                  row,
                ) => {
                  const done = is_review ? "approved" : is_proposal ? "proposed" : "submitted";
                  const what = t(`history.${!author ? "imported" : submitted ? done : "draft"}`);
                  return (
                    <NavLink
                      key={id}
                      component="button"
                      active={row === at}
                      label={author ? `${what} · ${author}` : what}
                      description={[
                        when(created_at, "medium"),
                        ...(is_carried ? [t("history.carried")] : []),
                      ].join(" · ")}
                      fw={submitted ? 600 : undefined}
                      onClick={() => setAt(row)}
                    />
                  );
                },
              )}
              {list.hasNextPage && (
                <Button variant="subtle" flex="none" onClick={() => void list.fetchNextPage()}>
                  {t("history.older")}
                </Button>
              )}
            </Stack>
            {chosen.data?.is_closed && (
              <Text size="xs" c="dimmed">
                {t("history.closed")}
              </Text>
            )}
            {onRestore && (
              <>
                <Button disabled={!carried} onClick={restore}>
                  {t("history.restore")}
                </Button>
                <Text size="xs" c="dimmed">
                  {chosen.data?.refusal ??
                    t(isEarlier ? "history.earlierText" : "history.restoreHint")}{" "}
                  {carried?.touched && t("history.touched")}
                </Text>
              </>
            )}
          </Stack>
          <Loaded query={chosen}>
            {({ content, labels, refusal }) =>
              content ? (
                <LabelsView work={{ ...work, content }} labels={labels} />
              ) : (
                <Text c="dimmed">{refusal}</Text>
              )
            }
          </Loaded>
        </div>
      )}
    </Dialog>
  );
}
