import { SimpleGrid, Stack, Text, Title, UnstyledButton } from "@mantine/core";

import { Dialog } from "../ui/Dialog";
import { percent } from "../ui/percent";
import { useLocale } from "./strings";
import { show, spanOf } from "./tree/spans";
import type { Node, Relation, RelationName } from "./types";
import type { Commands } from "./useCommands";
import { CATEGORIES, useRelations } from "./useRelations";

const LETTERS: Record<RelationName, string> = {
  Joint: "j",
  Sequence: "s",
  Progression: "p",
  Contrast: "c",
  Supplement: "u",
  "Cause-Result": "a",
  "Result-Cause": "r",
  Background: "b",
  "Behavior-Purpose": "h",
  "Purpose-Behavior": "o",
  Elaboration: "e",
  Summary: "m",
  Evaluation: "v",
  "Statement-Illustration": "t",
  "Illustration-Statement": "i",
};

/** The model's best three, then every relation, each with its definition and an example. */
export function RelationDialog(props: { node: Node; commands: Commands; onClose: () => void }) {
  const { node, commands, onClose } = props;
  const { t } = useLocale();
  const { relations, nameOf } = useRelations();
  const closing = (run?: () => void) =>
    run &&
    (() => {
      run();
      onClose();
    });
  const option = (name: RelationName, key: string, run?: () => void, confidence?: number) => ({
    name,
    key,
    run: closing(run),
    confidence,
  });
  const best = commands.best.map((b, at) => option(b.relation, `${at + 1}`, b.run, b.confidence));
  const lettered = (each: Relation) => option(each.name, LETTERS[each.name], commands.relate(each));
  const card = ({ name, key, run, confidence }: ReturnType<typeof option>) => (
    <UnstyledButton
      key={key}
      className="relation"
      aria-pressed={name === node.relation}
      aria-keyshortcuts={key}
      disabled={!run}
      onClick={run}
    >
      <b>
        {nameOf(name)} {confidence !== undefined && <small>{percent(confidence)}</small>}
        <kbd className="key" aria-hidden>
          {key.toUpperCase()}
        </kbd>
      </b>
      <span>{t(`relations.${name}.definition`)}</span>
      <span className="example">{t(`relations.${name}.example`)}</span>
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
      keys={Object.fromEntries([...best, ...relations.map(lettered)].map((o) => [o.key, o.run]))}
      onClose={onClose}
    >
      <Stack gap={4}>
        {best.length > 0 && heading(t("tree.best"))}
        <SimpleGrid cols={3} spacing="xs">
          {best.map(card)}
        </SimpleGrid>
        <SimpleGrid cols={3} spacing="xs" mt={4}>
          {CATEGORIES.map((category) => (
            <Stack key={category} gap={4}>
              {heading(t(`tree.categories.${category}`))}
              {relations
                .filter((relation) => relation.category === category)
                .map(lettered)
                .map(card)}
            </Stack>
          ))}
        </SimpleGrid>
        {node.children.length > 2 && <Text size="sm">{t("tree.nary")}</Text>}
      </Stack>
    </Dialog>
  );
}
