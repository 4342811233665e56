import { Button, Group, Menu } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";

import { once } from "../../ui/once";
import { type Draft, merged, moved, type Row } from "./edits";
import { useLocale } from "./strings";

interface Props {
  draft: Draft;
  row: Row;
  /** One that is not saved yet has no uses to merge or retire. */
  isSaved: boolean;
  edit: (changes: Partial<Draft>) => void;
}

export function LabelActions({ draft, row, isSaved, edit }: Props) {
  const { t, say } = useLocale();
  const alike = draft.rows.filter(({ layer }) => layer === row.layer);
  const others = alike.filter((one) => one !== row);
  const small = { variant: "default", size: "xs", disabled: !others.length } as const;
  const step = (name: "up" | "down", by: number, end: number) => (
    <Button
      {...small}
      disabled={row === alike.at(end)}
      onClick={() => edit({ rows: moved(draft.rows, row.id, by) })}
    >
      {t(`scheme.${name}`)}
    </Button>
  );
  return (
    <Group gap="xs" mt="md" justify="space-between">
      <Group gap="xs">
        {step("up", -1, 0)}
        {step("down", 1, -1)}
      </Group>
      <Group gap="xs">
        {isSaved && (
          <Menu position="top-end" shadow="md">
            <Menu.Target>
              <Button {...small} rightSection={<IconChevronDown size={14} />}>
                {t("scheme.merge")}
              </Button>
            </Menu.Target>
            <Menu.Dropdown mah={320} style={{ overflowY: "auto" }}>
              {others.map(({ id, label }) => (
                <Menu.Item
                  key={id}
                  py={4}
                  className="user-text"
                  onClick={once(() => edit(merged(draft, row.id, id)))}
                >
                  {say(label.names) || label.name}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
        )}
        <Button
          {...small}
          disabled={!others.length && !row.layer}
          onClick={once(() => edit(merged(draft, row.id, "")))}
        >
          {t(isSaved ? "scheme.retireThis" : "scheme.remove")}
        </Button>
      </Group>
    </Group>
  );
}
