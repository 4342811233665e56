import { Autocomplete, Button, Group, Text } from "@mantine/core";
import { useState } from "react";

import type { Project } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { useMetadata } from "../../api/useMetadata";
import { useLocale } from "./strings";
import type { MetadataChanges } from "./types";

interface Props {
  project: Project;
  count: number;
  onApply: (changes: MetadataChanges) => void;
  onClose: () => void;
}

/** Sets or removes one field of every selected item's metadata. */
export function MetadataDialog({ project, count, onApply, onClose }: Props) {
  const { t } = useLocale();
  const [typed, setTyped] = useState("");
  const [value, setValue] = useState("");
  const keys = useMetadata(project.id).keys.map(({ name }) => name);
  const isKnown = keys.includes(typed);
  const key = isKnown ? typed : typed.trim();
  const { values } = useMetadata(project.id, isKnown ? key : undefined);
  const isReady = key && value.trim();
  function apply(to: string | null) {
    onApply({ [key]: to });
    onClose();
  }
  return (
    <Dialog title={t("details.metadata")} size={440} keys={{}} onClose={onClose}>
      <Form gap="sm" onSubmit={() => isReady && apply(value)}>
        <Text size="sm">{t("bulk.metadataHint", { count })}</Text>
        <Autocomplete label={t("details.key")} data={keys} value={typed} onChange={setTyped} />
        <Autocomplete
          label={t("details.value")}
          data={values.map(({ name }) => name)}
          value={value}
          onChange={setValue}
        />
        <Group justify="space-between">
          <Button variant="default" disabled={!key} onClick={() => apply(null)}>
            {t("bulk.removeKey")}
          </Button>
          <Button type="submit" disabled={!isReady}>
            {t("common.save")}
          </Button>
        </Group>
      </Form>
    </Dialog>
  );
}
