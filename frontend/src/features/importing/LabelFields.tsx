import { Alert, Checkbox, Stack, TextInput } from "@mantine/core";

import type { Prepared, PreparedProps } from "./prepared";
import { useLocale } from "./strings";

const MAX_SOURCE_LENGTH = 100;

/** What becomes of the labels in the files. `areSeen` is false if only unread files may have any. */
export function LabelFields({ prepared, change, areSeen }: PreparedProps & { areSeen: boolean }) {
  const { t } = useLocale();
  const { labels, protect, source } = prepared;
  const box = (use: Exclude<Prepared["labels"], "none">) => (
    <Checkbox
      label={t(`labels.${use}`)}
      description={t(`labels.${use}Hint`)}
      checked={labels === use}
      onChange={({ target }) => change({ labels: target.checked ? use : "none" })}
    />
  );
  return (
    <Stack gap="xs">
      {box("gold")}
      {labels === "gold" && (
        <Checkbox
          ml={32}
          label={t("labels.protect")}
          description={t("labels.protectHint")}
          checked={protect}
          onChange={({ target }) => change({ protect: target.checked })}
        />
      )}
      {box("predictions")}
      {labels === "predictions" && (
        <TextInput
          ml={32}
          maw={320}
          size="xs"
          required
          maxLength={MAX_SOURCE_LENGTH}
          label={t("labels.source")}
          value={source}
          onChange={({ target }) => change({ source: target.value })}
        />
      )}
      {labels === "none" && areSeen && (
        <Alert color="orange" py="xs">
          {t("labels.unused")}
        </Alert>
      )}
    </Stack>
  );
}
