import { Button, Group, NativeSelect, Stack, Text, Title } from "@mantine/core";

import type { Scheme } from "../../api/types";
import { type Draft, removedFrom } from "./edits";
import { intoView } from "./intoView";
import { useLocale } from "./strings";

interface Props {
  saved: Scheme;
  draft: Draft;
  edit: (changes: Partial<Draft>) => void;
}

/** The saved labels that the draft lacks, and where the uses of each are to go. */
export function Removed({ saved, draft, edit }: Props) {
  const { t, say } = useLocale();
  const removed = removedFrom(saved, draft);
  if (!removed.length) return null;
  const targets = draft.rows.map(({ id, label: { name, names } }) => ({
    value: id,
    label: t("scheme.mergeInto", { name: say(names) || name }),
  }));
  return (
    <Stack gap={6} component="section" aria-label={t("scheme.removed")}>
      <Title order={3} size="h6">
        {t("scheme.removed")}
      </Title>
      {removed.map((label) => (
        <Group key={label.name} gap="xs" ref={intoView} style={{ scrollMarginBottom: 96 }}>
          <Text size="sm" w={220} td="line-through" className="user-text">
            {say(label.names) || label.name}
          </Text>
          <NativeSelect
            size="xs"
            flex="0 1 320px"
            aria-label={t("scheme.usesOf", { name: label.name })}
            value={targets.find(({ value }) => value === draft.merges[label.name])?.value ?? ""}
            onChange={({ target }) =>
              edit({ merges: { ...draft.merges, [label.name]: target.value } })
            }
            data={[...targets, { value: "", label: t("scheme.retire") }]}
          />
          <Button
            size="xs"
            variant="subtle"
            onClick={() => edit({ rows: [...draft.rows, { id: label.name, label }] })}
          >
            {t("scheme.restore")}
          </Button>
        </Group>
      ))}
    </Stack>
  );
}
