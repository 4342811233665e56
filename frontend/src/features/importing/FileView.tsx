import { Group, Pagination, Text } from "@mantine/core";

import { ErrorAlert } from "../../ui/ErrorAlert";
import type { Kind } from "../../ui/kind";
import { DocumentView, More } from "./DocumentView";
import type { PreparedProps } from "./prepared";
import { useLocale } from "./strings";
import type { FilePreview } from "./types";

const AT_ONCE = 5; // as many as the server shows

interface Props extends PreparedProps {
  file: FilePreview;
  /** Its place among the files. */
  at: number;
  kind: Kind;
}

/** Some of a file's documents, what in it was refused, and how much of it has been read. */
export function FileView({ file, at, kind, prepared, change }: Props) {
  const { t, say } = useLocale();
  const { read, refused, unsure } = file.counts;
  const skip = prepared.window.file === at ? prepared.window.skip : 0;
  return (
    <>
      {(read + refused > 1 || !file.is_read_whole) && (
        <Group justify="space-between" gap="xs">
          <Text size="sm" c="dimmed" flex="1 1 260px">
            {t(file.is_read_whole ? "preview.readWhole" : "preview.readBegun", { read, refused })}
            {unsure > 0 && t("preview.unsureFirst", { count: unsure })}
          </Text>
          <Pagination
            size="sm"
            hideWithOnePage
            withControls={false}
            total={Math.ceil(read / AT_ONCE)}
            value={skip / AT_ONCE + 1}
            onChange={(page) => change({ window: { file: at, skip: (page - 1) * AT_ONCE } })}
          />
        </Group>
      )}
      {file.refusals.map((refusal, number) => (
        <ErrorAlert key={number} error={{ message: say(refusal) }} />
      ))}
      <More count={refused - file.refusals.length} />
      {file.documents.map((document, number) => (
        <DocumentView key={document.source + number} {...{ document, kind, prepared, change }} />
      ))}
    </>
  );
}
