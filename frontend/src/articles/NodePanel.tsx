import { Anchor, Button, Group, List, SimpleGrid, Stack, Text, Title } from "@mantine/core";

import { ShortcutButton } from "../features/editor/ShortcutButton";
import { percent } from "../ui/percent";
import { Chance } from "./NodeLabel";
import { SegmentPanel } from "./SegmentPanel";
import { useLocale } from "./strings";
import { stepOf } from "./trace/replay";
import { ALL, areOneList, LEFT, RIGHT } from "./tree/lists";
import { parentOf, show, spanOf } from "./tree/spans";
import type { Node } from "./types";
import type { Commands } from "./useCommands";
import type { Cutting } from "./useCutting";
import { useRelations } from "./useRelations";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

interface Props {
  tree: Tree;
  selection: TreeSelection;
  commands: Commands;
  cutting: Cutting;
  split?: () => void;
  relate?: () => void;
  onTrace: () => void;
}

/** What can be done with the selected node or leaves. */
export function NodePanel(props: Props) {
  const { tree, selection, commands, cutting } = props;
  const { selected, node } = selection;
  const { t } = useLocale();
  if (!selected)
    return <Help hasModel={tree.canReparse} isSegmented={tree.segments !== undefined} />;
  const isLeaf = selected[0] === selected[1];
  const isCutting = cutting.caret !== undefined;
  const step = node && stepOf(tree.trace, spanOf(node));
  const parent = parentOf(tree.nodes, selected);
  const isWhole = selected[1] - selected[0] + 1 === tree.size;
  const isLoose = !isWhole && !parent;
  const isPinned = commands.pins.length > 0;
  const confidence = isWhole || isPinned ? undefined : commands.rating?.confidence;
  return (
    <>
      <Group justify="space-between" gap={4}>
        <Title order={2} size="h5" aria-live="polite">
          {t(isLeaf ? "article.paragraph" : "article.paragraphs", { span: show(selected) })}
        </Title>
        {step !== undefined && (
          <Anchor component="button" size="xs" onClick={props.onTrace}>
            {t("tree.madeAt", { number: step + 1 })}
          </Anchor>
        )}
      </Group>
      {confidence !== undefined && (
        <Text size="xs" c="dimmed" mt={-8}>
          {t("tree.spanConfidence", { confidence: percent(confidence) })}
        </Text>
      )}
      {node && <Labels node={node} {...props} />}
      {cutting.leaf && (
        <SegmentPanel text={tree.leaves[cutting.leaf - 1].text} {...{ commands, cutting }} />
      )}
      {!node && !isLeaf && (
        <ShortcutButton keys="G" run={commands.group} isPrimary>
          {t("tree.group")}
        </ShortcutButton>
      )}
      {node && parent && areOneList(tree.scheme, parent, node) && (
        <Text size="xs" c="dimmed">
          {t("tree.nested")}
        </Text>
      )}
      {commands.list && (
        <ShortcutButton keys="L" run={commands.list}>
          {t("tree.list", { count: commands.items.length })}
        </ShortcutButton>
      )}
      {!isLeaf && commands.merge(1) && (
        <ShortcutButton keys="E" run={commands.merge(1)}>
          {t("segments.mergeAll")}
        </ShortcutButton>
      )}
      {(node || isLeaf) && !isCutting && (
        <SimpleGrid cols={2} spacing={6}>
          <ShortcutButton keys="[" run={commands.move(-1)}>
            {t("tree.moveUp")}
          </ShortcutButton>
          <ShortcutButton keys="]" run={commands.move(1)}>
            {t("tree.moveDown")}
          </ShortcutButton>
          {node && (
            <>
              <ShortcutButton keys="S" run={props.split}>
                {t("tree.splitElsewhere")}
              </ShortcutButton>
              <ShortcutButton keys="Del" run={commands.dissolve}>
                {t(isLoose ? "tree.takeApart" : "tree.dissolve")}
              </ShortcutButton>
              {commands.confirm && (
                <ShortcutButton keys="C" run={commands.confirm}>
                  {t("tree.confirm")}
                </ShortcutButton>
              )}
              <ShortcutButton keys="Z" run={commands.fold}>
                {t(selection.isFolded ? "tree.unfold" : "tree.fold")}
              </ShortcutButton>
              {commands.confirmAll && (
                <ShortcutButton keys="⇧C" run={commands.confirmAll}>
                  {t("tree.confirmAll")}
                </ShortcutButton>
              )}
              {selection.isLong && selection.narrow && (
                <ShortcutButton keys="W" run={selection.narrow}>
                  {t("focus.enter")}
                </ShortcutButton>
              )}
            </>
          )}
        </SimpleGrid>
      )}
      {isLeaf && !isCutting && (
        <Text size="sm" c="dimmed">
          {t("tree.extend")}
        </Text>
      )}
    </>
  );
}

function Labels({ node, commands, relate }: Props & { node: Node }) {
  const { t, say } = useLocale();
  const { scheme, nameOf, relationOf, listNames } = useRelations();
  const definitions = relationOf(node.relation)?.definitions;
  const centers = [
    [LEFT, show(node.children[0])],
    [RIGHT, show(node.children[1])],
    [ALL, t("tree.all")],
  ] as const;
  return (
    <>
      <Stack gap={4} role="group" aria-label={t("tree.relation")}>
        {commands.best.map(({ relation, chance, run }, at) => (
          <ShortcutButton
            key={at}
            keys={`${at + 1}`}
            run={run}
            isPressed={relation.name === node.relation}
          >
            {say(relation.names)}&ensp;
            <Chance of={chance} />
          </ShortcutButton>
        ))}
        <ShortcutButton keys="R" run={relate}>
          {t("tree.allRelations", { count: scheme.labels.length })}
        </ShortcutButton>
        <Text size="xs" c="dimmed" mih="3.1em">
          <b>{nameOf(node.relation)}</b>&ensp;{definitions && say(definitions)}
        </Text>
      </Stack>
      {node.children.length > 2 ? (
        <Text size="xs" c="dimmed">
          {t("tree.nary", { lists: listNames })}
        </Text>
      ) : (
        <Group gap="xs" wrap="nowrap">
          <Text size="xs" c="dimmed">
            {t("tree.nucleus")}
          </Text>
          <Button.Group aria-label={t("tree.nucleus")} flex={1}>
            {centers.map(([center, name]) => (
              <Button
                key={center}
                variant="default"
                className="choice"
                size="xs"
                px={4}
                flex={1}
                aria-pressed={center === node.center}
                disabled={!commands.center(center)}
                onClick={commands.center(center)}
              >
                {name}
              </Button>
            ))}
          </Button.Group>
          <kbd className="key" aria-hidden>
            F
          </kbd>
        </Group>
      )}
    </>
  );
}

const TIPS = {
  withModel: ["label", "group", "cut", "read", "keys"],
  byHand: ["cut", "group", "relate", "keys"],
} as const;

function Help({ hasModel, isSegmented }: { hasModel: boolean; isSegmented: boolean }) {
  const { t } = useLocale();
  const tips = TIPS[hasModel ? "withModel" : "byHand"].filter(
    (tip) => isSegmented || tip !== "cut",
  );
  return (
    <Stack gap="xs">
      <Title order={2} size="h5">
        {t("tree.help.title")}
      </Title>
      <List size="sm" spacing={6}>
        {tips.map((tip) => (
          <List.Item key={tip}>{t(`tree.help.${tip}`)}</List.Item>
        ))}
      </List>
    </Stack>
  );
}
