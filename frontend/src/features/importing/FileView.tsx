import { Alert, Badge, Group, Text, Title } from "@mantine/core";

import { ErrorAlert } from "../../ui/ErrorAlert";
import type { Kind } from "../../ui/kind";
import { useLocale } from "./strings";
import type { FilePreview } from "./types";

/** A file's first documents, and what in it was refused. */
export function FileView({ file, kind }: { file: FilePreview; kind: Kind }) {
  const { t, say } = useLocale();
  return (
    <>
      {file.refusals.map((refusal, at) => (
        <ErrorAlert key={at} error={{ message: say(refusal) }} />
      ))}
      {file.documents.map(({ heading, lines, size, is_labelled, note }, at) => (
        <article key={at} className="user-text">
          <Group gap="xs" mb={4}>
            <Title order={3} size="h5" lang={heading && "zh"} c={heading ? undefined : "dimmed"}>
              {heading || t("preview.untitled")}
            </Title>
            <Text size="xs" c="dimmed">
              {kind.t("count", { count: size })}
            </Text>
            {is_labelled && (
              <Badge variant="light" tt="none">
                {t("preview.labelled")}
              </Badge>
            )}
          </Group>
          {note && (
            <Alert color="orange" py="xs" mb="xs">
              {say(note)}
            </Alert>
          )}
          <ol lang="zh">
            {lines.map((line, number) => (
              <li key={number}>{line}</li>
            ))}
          </ol>
          {size > lines.length && (
            <Text size="xs" c="dimmed">
              {t("preview.moreLines", { more: size - lines.length })}
            </Text>
          )}
        </article>
      ))}
      {file.has_more && (
        <Text size="sm" c="dimmed">
          {t("preview.moreDocuments")}
        </Text>
      )}
    </>
  );
}
