import { CloseButton, Group, Text, Title } from "@mantine/core";
import { type KeyboardEvent, useState } from "react";

import { Chooser, matches } from "../ui/Chooser";
import { useKeys } from "../ui/useKeys";
import { Chance, colouring } from "./NodeLabel";
import { useLocale } from "./strings";
import { byLikelihood } from "./tree/doubts";
import { show, spanOf } from "./tree/spans";
import type { Node, Relation } from "./types";
import type { Commands } from "./useCommands";
import { useRelations } from "./useRelations";

const NUMBERED = 9;

/** Every relation that a node can take, the likeliest first. It stands in the panel, beside the text. */
export function RelationPicker(props: { node: Node; commands: Commands; onClose: () => void }) {
  const { node, commands, onClose } = props;
  const { t, say } = useLocale();
  const { scheme, listNames } = useRelations();
  const [search, setSearch] = useState("");
  /** How well it answers the search, from 0. Not at all is -1. */
  const fitOf = ({ key, name, names, definitions }: Relation) =>
    [
      key?.toLowerCase() === search.toLowerCase(),
      say(names).toLowerCase().startsWith(search.toLowerCase()),
      matches(`${name} ${names.en} ${names.zh}`, search),
      matches(say(definitions), search),
    ].indexOf(true);
  const choices = byLikelihood(scheme, node, commands.rating)
    .map((choice) => ({ ...choice, fit: search ? fitOf(choice.relation) : 0 }))
    .filter(({ fit }) => fit >= 0)
    .toSorted((a, b) => a.fit - b.fit)
    .map(({ relation, chance }, at) => ({
      id: relation.name,
      run() {
        commands.relate(relation)?.();
        onClose();
      },
      content: (
        <>
          <b className="relation" style={colouring(relation)}>
            {say(relation.names)}
          </b>{" "}
          <Chance of={chance} />
          {!search && at < NUMBERED && (
            <kbd className="key" aria-hidden>
              {at + 1}
            </kbd>
          )}
          <span className="definition">{say(relation.definitions)}</span>
          <span className="example">{say(relation.examples)}</span>
        </>
      ),
    }));
  useKeys({ escape: onClose });
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const numbered = !search && /^[1-9]$/.test(event.key) && choices.at(Number(event.key) - 1);
    const run = event.key === "Escape" ? onClose : numbered && numbered.run;
    if (!run) return;
    event.preventDefault();
    run();
  }
  return (
    <div className="picker">
      <Group justify="space-between" wrap="nowrap">
        <Title order={2} size="h6">
          {t("tree.relationOf", { span: show(spanOf(node)) })}
        </Title>
        <CloseButton aria-label={t("common.close")} onClick={onClose} />
      </Group>
      <Chooser
        label={t("tree.findRelation")}
        {...{ search, choices, onKeyDown }}
        onSearch={setSearch}
        autoFocus
      />
      {node.children.length > 2 && (
        <Text size="xs" c="dimmed">
          {t("tree.nary", { lists: listNames })}
        </Text>
      )}
    </div>
  );
}
