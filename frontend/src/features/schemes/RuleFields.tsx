import { Checkbox, Group, NativeSelect, TextInput } from "@mantine/core";

import type { SchemeLabel } from "../../api/types";
import { ALL } from "./edits";
import { useLocale } from "./strings";

interface Props {
  label: SchemeLabel;
  change: (changes: Partial<SchemeLabel>) => void;
}

const CENTERS = ["first", "last", "all"] as const;
const TESTS = ["repeats", "contains", "ends_with"] as const;

/** The nodes that a relation allows. */
export function RuleFields({ label, change }: Props) {
  const { t } = useLocale();
  const nameOf = (center: number) => t(`scheme.centers.${CENTERS[center - 1]}`);
  return (
    <>
      <Group align="start" justify="space-between">
        <Checkbox.Group
          label={t("scheme.centers.title")}
          value={label.centers.map(String)}
          onChange={(some) => some.length && change({ centers: some.map(Number).sort() })}
        >
          <Group mt={8}>
            {[1, 2, ALL].map((center) => (
              <Checkbox key={center} value={String(center)} label={nameOf(center)} />
            ))}
          </Group>
        </Checkbox.Group>
        <NativeSelect
          w={160}
          label={t("scheme.centers.usual")}
          value={label.center ?? ""}
          onChange={(event) => change({ center: Number(event.target.value) })}
          data={label.centers.map((center) => ({ value: String(center), label: nameOf(center) }))}
        />
      </Group>
      <Checkbox
        label={t("scheme.nary")}
        checked={label.is_nary}
        disabled={!label.centers.includes(ALL)}
        onChange={(event) => change({ is_nary: event.target.checked })}
      />
    </>
  );
}

/** The look by which a new head is given a pattern. */
export function FormFields({ label: { form }, change }: Props) {
  const { t } = useLocale();
  function choose(name: string) {
    const test = TESTS.find((one) => one === name);
    change({ form: test ? { test, characters: form?.characters ?? "" } : null });
  }
  return (
    <Group grow align="start" gap="xs">
      <NativeSelect
        label={t("scheme.form.title")}
        value={form?.test ?? ""}
        onChange={(event) => choose(event.target.value)}
        data={[
          { value: "", label: t("scheme.form.none") },
          ...TESTS.map((value) => ({ value, label: t(`scheme.form.${value}`) })),
        ]}
      />
      {form && form.test !== "repeats" && (
        <TextInput
          label={t("scheme.form.characters")}
          value={form.characters}
          onChange={(event) => change({ form: { ...form, characters: event.target.value } })}
          maxLength={100}
        />
      )}
    </Group>
  );
}
