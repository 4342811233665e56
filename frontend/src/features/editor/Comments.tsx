import { Alert, Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Work } from "../../api/types";
import { refreshWork } from "./openItem";
import { useLocale } from "./strings";

/** Flags, and the comments with which work was sent back. */
export function Comments({ work }: { work: Work }) {
  const { t } = useLocale();
  const clear = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/items/{id}/flags/", byId(work.id))),
    onSuccess: () => refreshWork(work.id),
  });
  const notes = work.notes.filter((note) => note.is_open || note.recipient);
  if (!notes.length) return null;
  return (
    <Alert color="orange" radius={0} py="xs" flex="none" mah="25vh" style={{ overflowY: "auto" }}>
      <Group wrap="nowrap" align="start">
        <div style={{ flex: 1 }}>
          {notes.map(({ id, author, recipient, text }) => (
            <Text key={id} size="sm" className="user-text" style={{ whiteSpace: "pre-wrap" }}>
              <b>{t(recipient ? "notes.sentBack" : "notes.flagged", { author, recipient })}</b>{" "}
              {text}
            </Text>
          ))}
          {clear.error?.message}
        </div>
        {notes.some((note) => !note.recipient) && (
          <Button size="compact-xs" variant="default" onClick={() => clear.mutate()}>
            {t("notes.clear")}
          </Button>
        )}
      </Group>
    </Alert>
  );
}
