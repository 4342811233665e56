import { SimpleGrid, Stack, Text, Title, UnstyledButton } from "@mantine/core";

import { Dialog } from "../ui/Dialog";
import { Chance, colouring } from "./NodeLabel";
import { useLocale } from "./strings";
import { show, spanOf } from "./tree/spans";
import type { Node, Relation } from "./types";
import type { Commands } from "./useCommands";
import { useRelations } from "./useRelations";

interface Option {
  relation: Relation;
  key: string | null;
  run?: () => void;
  chance?: number;
}

/** The model's best, then every relation, each with its definition and an example. */
export function RelationDialog(props: { node: Node; commands: Commands; onClose: () => void }) {
  const { node, commands, onClose } = props;
  const { t, say } = useLocale();
  const { scheme, listNames } = useRelations();
  const closing = (run?: () => void) =>
    run &&
    (() => {
      run();
      onClose();
    });
  const best = commands.best
    .map((choice, at): Option => ({ ...choice, key: `${at + 1}` }))
    .filter(({ chance }) => chance !== undefined);
  const all = scheme.labels.map((relation): Option => ({
    relation,
    key: relation.key?.toLowerCase() ?? null,
    run: commands.relate(relation),
  }));
  const groups = [...scheme.categories, undefined]
    .map((category) => ({
      title: category ? say(category.names) : t("tree.uncategorised"),
      options: all.filter(({ relation }) => relation.category === (category?.name ?? null)),
    }))
    .filter(({ options }) => options.length);
  const card = ({ relation, key, run, chance }: Option) => (
    <UnstyledButton
      key={relation.name}
      className="relation"
      style={colouring(relation)}
      aria-pressed={relation.name === node.relation}
      aria-keyshortcuts={key ?? undefined}
      disabled={!run}
      onClick={closing(run)}
    >
      <b>
        {say(relation.names)} <Chance of={chance} />
        {key && (
          <kbd className="key" aria-hidden>
            {key.toUpperCase()}
          </kbd>
        )}
      </b>
      <span>{say(relation.definitions)}</span>
      <span className="example">{say(relation.examples)}</span>
    </UnstyledButton>
  );
  const heading = (text: string) => (
    <Title order={3} size="xs" c="dimmed" fw={400}>
      {text}
    </Title>
  );
  return (
    <Dialog
      title={t("tree.relationOf", { span: show(spanOf(node)) })}
      size={1240}
      keys={Object.fromEntries([...best, ...all].map(({ key, run }) => [key, closing(run)]))}
      onClose={onClose}
    >
      <Stack gap={4}>
        {best.length > 0 && heading(t("tree.best"))}
        <SimpleGrid cols={3} spacing="xs">
          {best.map(card)}
        </SimpleGrid>
        <SimpleGrid cols={3} spacing="xs" mt={4}>
          {groups.map(({ title, options }) => (
            <Stack key={title} gap={4}>
              {heading(title)}
              {options.map(card)}
            </Stack>
          ))}
        </SimpleGrid>
        {node.children.length > 2 && <Text size="sm">{t("tree.nary", { lists: listNames })}</Text>}
      </Stack>
    </Dialog>
  );
}
