import { Button, Group, NativeSelect } from "@mantine/core";

import type { ReadOptions } from "../../api/types";
import type { Kind } from "../../ui/kind";
import { useLocale } from "./strings";
import type { FilePreview } from "./types";

const ENCODINGS = { "utf-8": "UTF-8", gbk: "GBK / GB18030", big5: "Big5", "utf-16": "UTF-16" };
const PLAIN_TEXT = /\.(txt|html?|md|markdown|sgml?|raw|jsonl?|csv|tsv|bio|conll|iob)$/i;
const READABLE = /\.(txt|docx|pdf|html?|md|markdown|sgml?|raw|jsonl?|csv|tsv|xlsx)$/i;

interface Props {
  file: FilePreview;
  kind: Kind;
  options: ReadOptions;
  onChange: (options: ReadOptions) => void;
  onShare?: () => void;
}

/** The options that apply to this type of file. */
export function OptionFields({ file, kind, options, onChange, onShare }: Props) {
  const { t } = useLocale();
  const automatic = (found: string | null) => ({
    value: "",
    label: found ? t("preview.found", { found }) : t("common.automatic"),
  });
  const field = (name: "encoding" | "text_column") => ({
    label: t(`preview.options.${name}`),
    value: options[name] ?? "",
    onChange: ({ target: { value } }: { target: { value: string } }) =>
      onChange({ ...options, [name]: value || null }),
    size: "xs",
    miw: 150,
  });
  return (
    <Group gap="sm" align="end">
      {PLAIN_TEXT.test(file.name) && (
        <NativeSelect
          {...field("encoding")}
          data={[
            automatic(!options.encoding && file.encoding ? ENCODINGS[file.encoding] : null),
            ...Object.entries(ENCODINGS).map(([value, label]) => ({ value, label })),
          ]}
        />
      )}
      {file.columns.length > 0 && (
        <NativeSelect
          {...field("text_column")}
          maw={220}
          data={[
            automatic(options.text_column ? null : file.text_column),
            ...new Set([...file.columns, options.text_column ?? ""].filter(Boolean)),
          ]}
        />
      )}
      {READABLE.test(file.name) && <kind.ReadOptionFields value={options} onChange={onChange} />}
      {onShare && (
        <Button size="xs" variant="light" onClick={onShare}>
          {t("preview.share")}
        </Button>
      )}
    </Group>
  );
}
