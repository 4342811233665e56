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
import { type ReactNode, useState } from "react";

import type { Project } from "../../api/types";
import { useMetadata } from "../../api/useMetadata";
import { usePeople } from "../../api/usePeople";
import { STATUSES, total } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import { Range } from "./Range";
import { useLocale } from "./strings";
import { type Filtering, MARKS, MAX_SIZE, PARTS } from "./useFilter";

const WITHDRAWN = "withdrawn";
const ALWAYS_SHOWN = ["status", "search", "withdrawn"];
const TYPING_PAUSE_MS = 250;

type Props = Filtering & { project: Project; withdrawn: number; action: ReactNode };

export function Filters({ project, withdrawn, action, filter, set }: Props) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const people = usePeople(project);
  const isNarrow = useMediaQuery("(max-width: 48em)", false, { getInitialValueInEffect: false });
  const { keys, values } = useMetadata(project.id, filter.key);
  const setSoon = useDebouncedCallback(set, TYPING_PAUSE_MS);
  const isFiltered = Object.entries(filter).some(
    ([name, value]) => value !== undefined && !ALWAYS_SHOWN.includes(name),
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
        {action}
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
          <Range
            label={kind.t("size")}
            max={MAX_SIZE}
            values={[filter.min_size, filter.max_size]}
            onChange={(min_size, max_size) => setSoon({ min_size, max_size })}
          />
          {project.role !== "annotator" && (
            <Range
              label={t("items.confidence")}
              max={100}
              isPercent
              values={[filter.min_confidence, filter.max_confidence]}
              onChange={(min_confidence, max_confidence) =>
                setSoon({ min_confidence, max_confidence })
              }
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
