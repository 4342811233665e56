import { Autocomplete, Button, Group, SimpleGrid, Stack, Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { useScheme } from "../../api/useScheme";
import { useKind } from "../../ui/kind";
import { useLocale } from "./strings";

/** For some labels, the name that is typed beside them. */
export type Mapping = Record<string, string>;

interface Props {
  project: Project;
  mapping: Mapping;
  onChange: (mapping: Mapping) => void;
}

export function MappingFields({ project, mapping, onChange }: Props) {
  const { t } = useLocale();
  const scheme = useScheme(project.id);
  const { nameOf } = useKind(project.kind).useLabelNames(project.id);
  const shown = (name: string) =>
    nameOf(name).toLowerCase() === name.toLowerCase() ? name : `${nameOf(name)} (${name})`;
  const layers = [scheme.labels, scheme.roles ?? [], scheme.events ?? []];
  const classes = layers
    .flat()
    .flatMap(({ name, category }) => (category ? [[name, category]] : []));
  return (
    <Stack gap="xs" ml={32}>
      <Group gap="xs">
        {classes.length > 0 && (
          <Button size="xs" variant="default" onClick={() => onChange(Object.fromEntries(classes))}>
            {t("export.toClasses")}
          </Button>
        )}
        <Text size="xs" c="dimmed">
          {t("export.mappingHint")}
        </Text>
      </Group>
      <SimpleGrid
        cols={{ base: 2, sm: 4, lg: 5 }}
        spacing="xs"
        verticalSpacing={6}
        style={{ alignItems: "end" }}
      >
        {layers.flatMap((labels) =>
          labels.map(({ name }) => (
            <Autocomplete
              key={name}
              size="xs"
              label={shown(name)}
              className="user-text"
              data={labels.map((other) => other.name).filter((other) => other !== name)}
              value={Object.hasOwn(mapping, name) ? mapping[name] : ""}
              onChange={(to) => onChange({ ...mapping, [name]: to })}
            />
          )),
        )}
      </SimpleGrid>
    </Stack>
  );
}
