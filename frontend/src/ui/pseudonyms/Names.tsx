import { Checkbox, Pill, ScrollArea, SimpleGrid, Stack, TagsInput, Text } from "@mantine/core";

import { useLocale } from "./strings";
import { type Tally, type Wishes, withList } from "./wishes";

interface Props {
  /** Absent while it is being read. */
  replaced?: Tally[];
  isPartial: boolean;
  wishes: Wishes;
  onChange: (wishes: Wishes) => void;
}

/** What would be replaced, and the fields in which a person adds or spares a name. */
export function Names({ replaced, isPartial, wishes, onChange }: Props) {
  const { t } = useLocale();
  return (
    <Stack gap="xs">
      {replaced?.length === 0 && <Text size="sm">{t("names.none")}</Text>}
      {replaced && replaced.length > 0 && (
        <ScrollArea.Autosize mah={124} type="auto">
          <Pill.Group gap={6} role="group" aria-label={t("names.found")}>
            {replaced.map(({ old, new: pseudonyms }) => (
              <Pill
                key={old}
                size="md"
                lang="zh"
                withRemoveButton
                onRemove={() => onChange(withList(wishes, "spare", [...wishes.spare, old]))}
                removeButtonProps={{
                  "aria-label": t("names.spareOne", { name: old }),
                  title: t("names.spareOne", { name: old }),
                  "aria-hidden": false,
                  tabIndex: 0,
                  // The second click of a double one would spare the name that has moved up.
                  onClickCapture: (event) => event.detail > 1 && event.stopPropagation(),
                }}
              >
                {old} → {pseudonyms.join(" / ")}
              </Pill>
            ))}
          </Pill.Group>
        </ScrollArea.Autosize>
      )}
      <Text size="sm" c="dimmed">
        {t("names.warning")}
        {isPartial && t("names.partial")}
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }} maw={640}>
        {(["add", "spare"] as const).map((list) => (
          <TagsInput
            key={list}
            size="xs"
            label={t(`names.${list}`)}
            placeholder={t("names.type")}
            splitChars={[",", "，", "、"]}
            value={wishes[list]}
            onChange={(names) => onChange(withList(wishes, list, names))}
          />
        ))}
      </SimpleGrid>
      <Checkbox
        size="xs"
        label={t("names.officials")}
        checked={wishes.keep_officials}
        onChange={({ target }) => onChange({ ...wishes, keep_officials: target.checked })}
      />
    </Stack>
  );
}
