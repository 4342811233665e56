import { Autocomplete, Checkbox, Stack, TextInput } from "@mantine/core";

import type { SchemeLabel } from "../../api/types";
import { categoryOf, changed, type Draft, type Row } from "./edits";
import { FormFields, RuleFields } from "./RuleFields";
import { useLocale } from "./strings";
import { Wording } from "./Wording";

interface Props {
  draft: Draft;
  row: Row;
  edit: (changes: Partial<Draft>) => void;
  isRelation: boolean;
  hasAbstract: boolean;
  reservedKeys: string;
}

export function LabelForm({ draft, row, edit, isRelation, hasAbstract, reservedKeys }: Props) {
  const { t } = useLocale();
  const { id, label } = row;
  const others = draft.rows.filter((one) => one !== row);
  const change = (changes: Partial<SchemeLabel>) =>
    edit({
      rows: draft.rows.map((one) =>
        one === row ? { ...row, label: changed(label, changes) } : one,
      ),
    });
  const key = label.key?.toLowerCase();
  const rival = others.find((one) => key && one.label.key?.toLowerCase() === key);
  const keyFault = rival
    ? t("scheme.keyTaken", { name: rival.label.name })
    : key && reservedKeys.includes(key) && t("scheme.keyReserved");
  const className = label.category?.trim();
  const category = className && categoryOf(draft, className, label.colour);
  const classes = new Set(others.flatMap((one) => one.label.category?.trim() || []));
  return (
    <Stack gap="xs">
      <div className="scheme-naming">
        <TextInput
          label={t("scheme.name")}
          value={label.name}
          onChange={(event) => change({ name: event.target.value })}
          error={others.some((one) => one.label.name === label.name.trim()) && t("scheme.taken")}
          maxLength={100}
          autoFocus={!label.name}
        />
        <Autocomplete
          label={t("scheme.category")}
          value={label.category ?? ""}
          data={[...classes]}
          onChange={(name) => change({ category: name || null })}
          maxLength={100}
        />
        <TextInput
          label={t("scheme.key")}
          value={label.key ?? ""}
          onChange={(event) => change({ key: [...event.target.value.trim()].at(-1) ?? null })}
          error={keyFault}
        />
        <TextInput
          type="color"
          label={t("scheme.colour")}
          value={label.colour}
          onChange={(event) => change({ colour: event.target.value })}
        />
      </div>
      <Wording name="names" value={label.names} onChange={(names) => change({ names })} />
      {category && (
        <Wording
          name="categoryNames"
          value={category.names}
          onChange={(names) =>
            edit({
              categories: draft.categories.includes(category)
                ? draft.categories.map((one) => (one === category ? { ...one, names } : one))
                : [...draft.categories, { ...category, names }],
            })
          }
        />
      )}
      {(["definitions", "examples"] as const).map((name) => (
        <Wording
          key={name}
          {...{ name }}
          value={label[name]}
          onChange={(to) => change({ [name]: to })}
        />
      ))}
      {isRelation ? (
        <RuleFields {...{ label, change }} />
      ) : (
        !row.layer && <FormFields {...{ label, change }} />
      )}
      {hasAbstract && (
        <Checkbox
          label={t("scheme.inAbstract")}
          checked={label.in_abstract}
          onChange={(event) => change({ in_abstract: event.target.checked })}
        />
      )}
      {!row.layer && (
        <Checkbox
          label={t(isRelation ? "scheme.relations.default" : "scheme.patterns.default")}
          checked={draft.default === id}
          disabled={draft.default === id}
          onChange={() => edit({ default: id })}
        />
      )}
      {label.is_nary && (
        <Checkbox
          label={t("scheme.defaultList")}
          checked={draft.default_list === id}
          disabled={draft.default_list === id}
          onChange={() => edit({ default_list: id })}
        />
      )}
    </Stack>
  );
}
