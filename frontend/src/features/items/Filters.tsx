import { Group, NativeSelect, SegmentedControl, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";

import type { Project } from "../../api/types";
import { STATUSES, total } from "../../ui/itemStatus";
import { useLocale } from "./strings";
import { type Filtering, MARKS } from "./useFilter";
import { usePeople } from "./usePeople";

export function Filters({ project, filter, set }: Filtering & { project: Project }) {
  const { t } = useLocale();
  const people = usePeople(project);
  const search = useDebouncedCallback((typed: string) => set("search", typed.trim()), 250);
  return (
    <Group gap="xs">
      <SegmentedControl
        mr="auto"
        size="xs"
        value={filter.status ?? ""}
        onChange={(name) => set("status", name)}
        data={[
          { value: "", label: `${t("items.all")} ${total(project.counts)}` },
          ...STATUSES.map((name) => ({
            value: name,
            label: `${t(`status.${name}`)} ${project.counts[name]}`,
          })),
        ]}
      />
      <NativeSelect
        size="xs"
        w={110}
        aria-label={t("items.people")}
        value={filter.person ?? ""}
        onChange={(event) => set("person", event.target.value)}
        data={[
          { value: "", label: t("items.anyone") },
          ...people.map(({ user, username }) => ({ value: `${user}`, label: username })),
        ]}
      />
      <NativeSelect
        size="xs"
        aria-label={t("items.mark")}
        value={filter.mark ?? ""}
        onChange={(event) => set("mark", event.target.value)}
        data={[
          { value: "", label: t("items.anyMark") },
          ...MARKS.map((value) => ({ value, label: t(`items.marks.${value}`) })),
        ]}
      />
      <TextInput
        size="xs"
        type="search"
        w={210}
        aria-label={t("items.search")}
        placeholder={t("items.search")}
        leftSection={<IconSearch size={14} />}
        defaultValue={filter.search}
        onChange={(event) => search(event.target.value)}
      />
    </Group>
  );
}
