import { Button, Stack } from "@mantine/core";

import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { FileList } from "./FileList";
import { FileView } from "./FileView";
import { OptionFields } from "./OptionFields";
import type { Prepared, PreparedProps, Reading } from "./prepared";
import { useLocale } from "./strings";
import type { FilePreview } from "./types";

interface FilesProps extends PreparedProps {
  project: Project;
  files: FilePreview[];
  hasMore: boolean;
  isStale: boolean;
}

/** The list of files, and the one in view with its options. */
export function Files({ prepared, change, project, files, hasMore, isStale }: FilesProps) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { reading, shown } = prepared;
  const at = findShown(files, shown);
  const file = files[at];
  const options = reading.files[file.name] ?? reading.options;
  const isOutOfView = file.counts.read > 0 && file.documents.length === 0;
  const show = (other: number) => {
    const { name, counts, documents } = files[other];
    const isThere = documents.length > 0 || counts.read === 0;
    change({ shown: { name, at: other }, ...(!isThere && { window: { file: other, skip: 0 } }) });
  };
  // The file may move up or down the list, and stays in view.
  const reread = (changes: Partial<Reading>) =>
    change({
      reading: { ...reading, ...changes },
      shown: { name: file.name, at },
      window: { file: prepared.window.skip ? 0 : prepared.window.file, skip: 0 },
    });
  return (
    <div className="preview" aria-busy={isStale}>
      <FileList files={files} hasMore={hasMore} shown={at} onShow={show} />
      <Stack key={file.name} p="md">
        <OptionFields
          file={file}
          kind={kind}
          options={options}
          onChange={(forFile) => reread({ files: { ...reading.files, [file.name]: forFile } })}
          onShare={
            files.length > 1 && file.name in reading.files
              ? () => reread({ options, files: {} })
              : undefined
          }
        />
        <FileView {...{ file, at, kind, prepared, change }} />
        {isOutOfView && !isStale && (
          <Button variant="default" onClick={() => show(at)}>
            {t("preview.show")}
          </Button>
        )}
      </Stack>
    </div>
  );
}

/** Two files can have one name, so the place decides where it can. */
function findShown(files: FilePreview[], shown: Prepared["shown"]): number {
  if (shown && files.at(shown.at)?.name === shown.name) return shown.at;
  return Math.max(
    files.findIndex(({ name }) => name === shown?.name),
    0,
  );
}
