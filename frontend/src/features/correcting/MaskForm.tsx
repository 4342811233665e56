import { Button, Group, Text, TextInput } from "@mantine/core";
import { useState } from "react";

import { Form } from "../../ui/Form";
import { useLocale } from "./strings";
import type { ItemText } from "./types";
import type { Correction } from "./useCorrection";

const EMPTY = { old: "", new: "" };

/** Replaces some words, such as a name, everywhere. */
export function MaskForm({ text, correction }: { text: ItemText; correction: Correction }) {
  const { t } = useLocale();
  const [mask, setMask] = useState(EMPTY);
  const { headings, segments, whole } = correction.wording;
  const texts = [...Object.values(headings), ...(whole ? [whole.text] : segments)];
  const count = texts.reduce((sum, words) => sum + words.split(mask.old).length - 1, 0);
  return (
    <Form
      gap={6}
      onSubmit={() => correction.add({ action: "mask", ...mask }, () => setMask(EMPTY))}
    >
      <Text size="sm" fw={600}>
        {t("mask.title")}
      </Text>
      <Group gap="xs" grow>
        {(["old", "new"] as const).map((name) => (
          <TextInput
            key={name}
            label={t(`mask.${name}`)}
            lang="zh"
            maxLength={200}
            value={mask[name]}
            onChange={({ target }) => setMask({ ...mask, [name]: target.value })}
          />
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        {mask.old && `${t(text.other_parts ? "mask.foundInPiece" : "mask.found", { count })} `}
        {t(text.other_parts ? "mask.hintForPiece" : "mask.hint")}
      </Text>
      <Button
        type="submit"
        variant="default"
        disabled={correction.isHeld || !mask.old || mask.old === mask.new}
      >
        {t("mask.add")}
      </Button>
    </Form>
  );
}
