import { Button, Group, NativeSelect, Stack, Text, Title } from "@mantine/core";

import type { Scheme, SchemeLabel } from "../../api/types";
import { type Draft, removedFrom, rowOf } from "./edits";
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
  const targetsOf = (label: SchemeLabel) =>
    draft.rows
      .filter(({ layer }) => layer === rowOf(saved, label).layer)
      .map(({ id, label: { name, names } }) => ({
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
            value={
              targetsOf(label).find(({ value }) => value === draft.merges[label.name])?.value ?? ""
            }
            onChange={({ target }) =>
              edit({ merges: { ...draft.merges, [label.name]: target.value } })
            }
            data={[
              ...targetsOf(label),
              {
                value: "",
                label: t(rowOf(saved, label).layer ? "scheme.retireUses" : "scheme.retire"),
              },
            ]}
          />
          <Button
            size="xs"
            variant="subtle"
            onClick={() => edit({ rows: [...draft.rows, rowOf(saved, label)] })}
          >
            {t("scheme.restore")}
          </Button>
        </Group>
      ))}
    </Stack>
  );
}
