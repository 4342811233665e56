import { Autocomplete, Checkbox, Group, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";

import { LAYERS, layerOf } from "../../api/layers";
import type { Project } from "../../api/types";
import { useMetadata } from "../../api/useMetadata";
import { usePeople } from "../../api/usePeople";
import { useScheme } from "../../api/useScheme";
import { useLocale } from "./strings";
import type { Asking, Field } from "./useQuestion";

const TYPING_PAUSE_MS = 300;
const STATUSES = ["disputed", "started", "any"] as const;
const PARTS = ["train", "dev", "test"] as const;
const CENTERS = ["first", "last", "all"] as const;

function Words(props: Asking & { name: "text" | "opens" | "head" | "depth"; label: string }) {
  const { name, question, set } = props;
  const { t } = useLocale();
  const setSoon = useDebouncedCallback(set, TYPING_PAUSE_MS);
  const look =
    name === "depth"
      ? {
          type: "number",
          min: 1,
          size: "xs",
          w: 84,
          placeholder: props.label,
          "aria-label": props.label,
        }
      : { type: "search", flex: "1 1 200px", label: props.label, maxLength: 1000 };
  return (
    <TextInput
      {...look}
      {...(name === "opens" && !question.layer && { placeholder: t("search.example") })}
      autoFocus={name === "text"}
      defaultValue={question[name]}
      onChange={(event) => setSoon({ [name]: event.target.value })}
    />
  );
}

export function SearchForm({ project, ...asking }: Asking & { project: Project }) {
  const { question, set } = asking;
  const { t, say } = useLocale();
  const scheme = useScheme(project.id);
  const layers = LAYERS.filter((one) => scheme[one]);
  const layer = layerOf(scheme, question.label) ?? layers.find((one) => one === question.layer);
  const labels = scheme[layer ?? "labels"] ?? [];
  const main = scheme.labels[0].centers.length ? "nodes" : "heads";
  const noun = layer && layer !== "labels" ? layer : main;
  const people = usePeople(project);
  const { keys, values } = useMetadata(project.id, question.key);
  const setSoon = useDebouncedCallback(set, TYPING_PAUSE_MS);
  const select = (name: Field, title: string, none: string, choices: string[][]) => (
    <NativeSelect
      size="xs"
      maw={200}
      aria-label={title}
      value={String(question[name] ?? "")}
      onChange={({ target }) => set({ [name]: target.value, ...(name === "key" && { value: "" }) })}
      data={[["", none], ...choices].map(([value, label = value]) => ({ value, label }))}
    />
  );
  const filter = (name: "nuclearity" | "annotator" | "part" | "key", choices: string[][]) =>
    select(name, t(`search.${name}`), t(`search.any.${name}`), choices);
  return (
    <Stack gap="xs" role="search">
      <Group gap="xs" align="end">
        {layers.length > 1 && (
          <NativeSelect
            label={t("search.layer")}
            value={layer ?? "labels"}
            onChange={({ target }) => set({ layer: target.value, label: "" })}
            data={layers.map((value) => ({ value, label: t(`search.layers.${value}`) }))}
          />
        )}
        <Words {...asking} name="text" label={t(`search.${noun}.text`)} />
        <Words {...asking} name="opens" label={t(`search.${noun}.opens`)} />
        {main === "heads" && <Words {...asking} name="head" label={t("search.head")} />}
      </Group>
      <Group gap="xs">
        {select(
          "label",
          t(`search.${noun}.label`),
          t(`search.${noun}.anyLabel`),
          labels.map(({ name, names }) => [name, say(names)]),
        )}
        {noun === "nodes" && (
          <>
            {filter(
              "nuclearity",
              CENTERS.map((name, at) => [`${at + 1}`, t(`search.centers.${name}`)]),
            )}
            <Words {...asking} name="depth" label={t("search.depth")} />
          </>
        )}
        {filter(
          "annotator",
          people.map(({ user, username }) => [`${user}`, username]),
        )}
        {select(
          "status",
          t("search.status"),
          t(question.annotator ? "search.statuses.any" : "status.finished"),
          question.annotator
            ? (["finished", "disputed", "started"] as const).map((name) => [
                name,
                t(`status.${name}`),
              ])
            : STATUSES.map((name) => [
                name,
                t(name === "any" ? "search.statuses.any" : `status.${name}`),
              ]),
        )}
        {filter(
          "part",
          PARTS.map((part) => [part, t(`search.parts.${part}`)]),
        )}
        {keys.length > 0 &&
          filter(
            "key",
            keys.map(({ name }) => [name]),
          )}
        {question.key && (
          <Autocomplete
            key={question.key}
            size="xs"
            aria-label={t("search.value")}
            placeholder={t("search.value")}
            data={values.map(({ name }) => name).filter(Boolean)}
            defaultValue={question.value}
            onChange={(value) => setSoon({ value })}
          />
        )}
        {noun === "nodes" && question.text && (
          <Checkbox
            size="xs"
            label={t("search.above")}
            checked={!question.smallest}
            onChange={({ target }) => set({ above: target.checked ? "yes" : "" })}
          />
        )}
      </Group>
    </Stack>
  );
}
