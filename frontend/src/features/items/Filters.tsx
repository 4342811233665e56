import {
  Autocomplete,
  Button,
  Group,
  NativeSelect,
  Pill,
  SegmentedControl,
  TextInput,
} from "@mantine/core";
import { useDebouncedCallback, useMediaQuery } from "@mantine/hooks";
import { IconFilter, IconSearch } from "@tabler/icons-react";
import { useState } from "react";

import type { Project } from "../../api/types";
import { useMetadata } from "../../api/useMetadata";
import { usePeople } from "../../api/usePeople";
import { STATUSES, total } from "../../ui/itemStatus";
import { useLocale } from "./strings";
import { type Filtering, MARKS, PARTS } from "./useFilter";

const WITHDRAWN = "withdrawn";
const TYPING_PAUSE_MS = 250;

type Props = Filtering & { project: Project; withdrawn: number };

export function Filters({ project, withdrawn, filter, set }: Props) {
  const { t } = useLocale();
  const people = usePeople(project);
  const isNarrow = useMediaQuery("(max-width: 48em)", false, { getInitialValueInEffect: false });
  const { keys, values } = useMetadata(project.id, filter.key);
  const setSoon = useDebouncedCallback(set, TYPING_PAUSE_MS);
  const isFiltered = Boolean(
    filter.person ?? filter.mark ?? filter.part ?? filter.key ?? filter.batch,
  );
  const [isAsked, setAsked] = useState(isFiltered);
  const statuses = {
    size: "xs",
    "aria-label": t("items.status"),
    value: filter.withdrawn ? WITHDRAWN : (filter.status ?? ""),
    data: [
      { value: "", label: `${t("items.all")} ${total(project.counts)}` },
      ...STATUSES.map((name) => ({
        value: name,
        label: `${t(`status.${name}`)} ${project.counts[name]}`,
      })),
      ...(withdrawn || filter.withdrawn
        ? [{ value: WITHDRAWN, label: `${t("items.withdrawn")} ${withdrawn}` }]
        : []),
    ],
  };
  const setStatus = (name: string) =>
    set(name === WITHDRAWN ? { status: "", withdrawn: "true" } : { status: name, withdrawn: "" });
  const select = (name: "person" | "mark" | "part" | "key", choices: string[][]) => (
    <NativeSelect
      size="xs"
      aria-label={t(`filters.${name}`)}
      value={filter[name] ?? ""}
      onChange={(event) =>
        set({ [name]: event.target.value, ...(name === "key" && { value: "" }) })
      }
      data={[["", t(`filters.any.${name}`)], ...choices].map(([value, label = value]) => ({
        value,
        label,
      }))}
    />
  );
  const keyNames = [...new Set([...keys.map(({ name }) => name), filter.key ?? ""])].filter(
    Boolean,
  );
  return (
    <>
      <Group gap="xs" className="item-filters">
        {isNarrow ? (
          <NativeSelect {...statuses} onChange={(event) => setStatus(event.target.value)} />
        ) : (
          <SegmentedControl {...statuses} onChange={setStatus} />
        )}
        <TextInput
          size="xs"
          type="search"
          className="item-search"
          aria-label={t("items.search")}
          placeholder={t("items.search")}
          leftSection={<IconSearch size={14} />}
          defaultValue={filter.search}
          onChange={(event) => setSoon({ search: event.target.value.trim() })}
        />
        <Button
          size="xs"
          variant="default"
          leftSection={<IconFilter size={14} />}
          aria-expanded={isAsked || isFiltered}
          disabled={isFiltered}
          onClick={() => setAsked(!isAsked)}
        >
          {t("filters.more")}
        </Button>
      </Group>
      {(isAsked || isFiltered) && (
        <Group gap="xs" mt={-6} className="item-filters">
          {select(
            "person",
            people.map(({ user, username }) => [`${user}`, username]),
          )}
          {select(
            "mark",
            MARKS.map((mark) => [mark, t(`items.marks.${mark}`)]),
          )}
          {select(
            "part",
            PARTS.map((part) => [part, t(`items.parts.${part}`)]),
          )}
          {keyNames.length > 0 &&
            select(
              "key",
              keyNames.map((name) => [name]),
            )}
          {filter.key && (
            <Autocomplete
              key={filter.key}
              size="xs"
              clearable
              aria-label={t("details.value")}
              placeholder={t("filters.any.value")}
              data={values.map(({ name }) => name).filter(Boolean)}
              defaultValue={filter.value}
              onChange={(value) => setSoon({ value })}
            />
          )}
          {filter.batch && (
            <Pill
              withRemoveButton
              removeButtonProps={{ "aria-label": t("filters.any.batch"), "aria-hidden": false }}
              onRemove={() => set({ batch: "" })}
            >
              {t("filters.batch")}
            </Pill>
          )}
        </Group>
      )}
    </>
  );
}
