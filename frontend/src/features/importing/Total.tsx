import { Text } from "@mantine/core";

import { useLocale } from "./strings";
import type { FilePreview } from "./types";

/** What the files come to. Of a large upload only the beginning is read. */
export function Total({ files, hasMore }: { files: FilePreview[]; hasMore: boolean }) {
  const { t } = useLocale();
  const sum = (name: keyof FilePreview["counts"]) =>
    files.reduce((total, { counts }) => total + counts[name], 0);
  const isWhole = !hasMore && files.every(({ is_read_whole }) => is_read_whole);
  const texts = t("total.texts", { count: sum("read") });
  const others = (["refused", "unsure", "duplicate"] as const).filter(sum);
  return (
    <Text size="sm" fw={600}>
      {[
        t(isWhole ? "total.whole" : "total.begun", { texts, count: files.length }),
        ...others.map((name) => t(`total.${name}`, { count: sum(name) })),
      ].join(" · ")}
    </Text>
  );
}
