import { Alert, Anchor, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { useDesk, useSubject } from "../../ui/desk";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Composer } from "./Composer";
import { useLocale } from "./strings";

export function ThreadCard(props: { thread: Schemas["Thread"]; people: Schemas["Addressee"][] }) {
  const { id, about, place, quote, remarks, is_resolved, resolved_by, withheld, at_risk } =
    props.thread;
  const { t, when } = useLocale();
  const { goTo } = useDesk();
  const { work, spot } = useSubject();
  const [isNew] = useState(props.thread.is_unread);
  const resolve = useMutation({
    mutationFn: (is_resolved: boolean) =>
      unwrap(api.PUT("/api/threads/{id}/", { ...byId(id), body: { is_resolved } })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["threads", work.id] }),
  });
  const reveal = useMutation({
    mutationFn() {
      const params = { path: { id: work.id }, query: { reveal: true } };
      return unwrap(api.GET("/api/items/{id}/threads/", { params }));
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["threads", work.id] }),
  });
  const isHere = spot?.place.join() === place.join();
  const words = quote || t(about === "text" ? "talk.wholeText" : "talk.gone");
  return (
    <Paper
      component="section"
      aria-label={words}
      withBorder
      p="xs"
      bg={isNew ? "yellow.0" : undefined}
      style={isHere ? { borderColor: "var(--mantine-color-jade-6)" } : undefined}
    >
      <Stack gap={6} className="user-text">
        <Anchor
          component="button"
          size="xs"
          ta="left"
          disabled={!quote}
          onClick={() => goTo({ place })}
        >
          {about !== "text" && <b>{t(`talk.kinds.${about}`)} </b>}
          {words}
        </Anchor>
        <details open={!is_resolved}>
          <Text component="summary" size="xs" c="dimmed" display={is_resolved ? undefined : "none"}>
            {t("talk.resolvedBy", { name: resolved_by, count: remarks.length + withheld })}
          </Text>
          {remarks.map(({ id, author, recipient, text, created_at }) => (
            <div key={id}>
              <Text size="xs" c="dimmed" mt={4}>
                <b>{recipient ? `${author} → ${recipient}` : author}</b> {when(created_at)}
              </Text>
              <Text size="sm" style={{ whiteSpace: "pre-wrap" }}>
                {text}
              </Text>
            </div>
          ))}
        </details>
        {withheld > 0 && (
          <Alert color="orange" p="xs">
            <Text size="xs">{t("talk.withheld", { count: withheld })}</Text>
            <Button
              size="compact-xs"
              variant="default"
              mt={6}
              loading={reveal.isPending}
              onClick={({ detail }) => detail < 2 && reveal.mutate()}
            >
              {t("talk.reveal")}
            </Button>
          </Alert>
        )}
        {at_risk && !is_resolved && (
          <Alert color="orange" p="xs">
            <Text size="xs">{t("talk.atRisk", { name: at_risk })}</Text>
          </Alert>
        )}
        {work.lock !== "archived" && (
          <>
            {!is_resolved && (
              <Composer
                isReply
                item={work.id}
                name={`${id}`}
                people={props.people}
                label={t("talk.reply")}
                nobody={t("talk.toThread")}
                send={(body, headers) =>
                  unwrap(api.POST("/api/threads/{id}/", { ...byId(id), body, headers }))
                }
              />
            )}
            <Group justify="end">
              <Button
                size="compact-xs"
                variant="subtle"
                loading={resolve.isPending}
                onClick={({ detail }) => detail < 2 && resolve.mutate(!is_resolved)}
              >
                {t(is_resolved ? "talk.reopen" : "talk.resolve")}
              </Button>
            </Group>
          </>
        )}
        <ErrorAlert error={resolve.error ?? reveal.error} />
      </Stack>
    </Paper>
  );
}
