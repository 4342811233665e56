import { Anchor, Button, Group, Stack, Text, Title } from "@mantine/core";

import { ActionItem, PanelMenu } from "../features/editor/ActionMenu";
import { ActionButton, ShortcutButton } from "../features/editor/ShortcutButton";
import { Disagreement } from "../ui/Disagreement";
import { FunctionSelect } from "./FunctionSelect";
import { Chance } from "./NodeLabel";
import { SegmentPanel } from "./SegmentPanel";
import { useLocale } from "./strings";
import { stepOf } from "./trace/replay";
import { ALL, areOneList, LEFT, RIGHT } from "./tree/lists";
import { parentOf, show, spanOf } from "./tree/spans";
import type { Node } from "./types";
import type { Commands } from "./useCommands";
import type { Cutting } from "./useCutting";
import type { TreeFunctions } from "./useFunctions";
import { useRelations } from "./useRelations";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";
import type { TreeActions } from "./useTreeActions";

export interface NodePanelProps {
  tree: Tree;
  selection: TreeSelection;
  commands: Commands;
  cutting: Cutting;
  actions: TreeActions;
  functions: TreeFunctions;
  onTrace: () => void;
}

/** The selected node or leaves: the usual decisions, and a menu of the rest. */
export function NodePanel(props: NodePanelProps) {
  const { tree, selection, commands, cutting, actions } = props;
  const { selected, node } = selection;
  const { t } = useLocale();
  if (!selected) return null;
  const isLeaf = selected[0] === selected[1];
  const isCutting = cutting.caret !== undefined;
  const step = node && stepOf(tree.trace, spanOf(node));
  const parent = parentOf(tree.nodes, selected);
  const { split, dissolve, moveUp, moveDown, list, mergeDown, confirmAll, fold } = actions;
  const narrow = { name: t("actions.narrow"), keys: "w", run: selection.narrow };
  const rest = [
    split,
    dissolve,
    moveUp,
    moveDown,
    list,
    ...(isLeaf ? [] : [mergeDown]),
    confirmAll,
    fold,
  ]
    .concat(selection.isLong ? [narrow] : [])
    .filter(({ run }) => run);
  const stress = {
    isPrimary: true,
    variant: commands.doubts.length ? "filled" : "light",
    px: "sm",
  };
  return (
    <>
      <Group justify="space-between" gap={4} mih={36} wrap="nowrap">
        <Title order={2} size="h5" aria-live="polite">
          {t(isLeaf ? "article.paragraph" : "article.paragraphs", { span: show(selected) })}
        </Title>
        {commands.isChecked ? (
          <Text size="sm" c="dimmed">
            {t("summary.confirmed")}
          </Text>
        ) : (
          actions.confirm.run && <ActionButton action={actions.confirm} {...stress} />
        )}
      </Group>
      {node && <Labels node={node} {...props} />}
      <FunctionSelect span={selected} functions={props.functions} />
      {cutting.leaf && (
        <SegmentPanel text={tree.leaves[cutting.leaf - 1].text} {...{ actions, cutting }} />
      )}
      {!node && !isLeaf && <ActionButton action={actions.group} {...stress} />}
      {node && parent && areOneList(tree.scheme, parent, node) && (
        <Text size="xs" c="dimmed">
          {t("tree.nested")}
        </Text>
      )}
      {rest.length > 0 && !isCutting && (
        <PanelMenu name={t("tree.structure")} width="target">
          {rest.map((action) => (
            <ActionItem key={action.name} action={action} />
          ))}
        </PanelMenu>
      )}
      {isLeaf && !isCutting && (
        <Text size="xs" c="dimmed">
          {t("tree.extend")}
        </Text>
      )}
      {step !== undefined && (
        <Anchor component="button" size="xs" ta="left" onClick={props.onTrace}>
          {t("tree.madeAt", { number: step + 1 })}
        </Anchor>
      )}
    </>
  );
}

function Labels({ node, commands, actions }: NodePanelProps & { node: Node }) {
  const { t, say } = useLocale();
  const { nameOf, relationOf, listNames } = useRelations();
  const definitions = relationOf(node.relation)?.definitions;
  const centers = [
    [LEFT, show(node.children[0])],
    [RIGHT, show(node.children[1])],
    [ALL, t("tree.all")],
  ] as const;
  return (
    <>
      <Stack gap={4} role="group" aria-label={t("tree.relation")}>
        {commands.best.some(({ chance }) => chance !== undefined) && (
          <Text size="xs" c="dimmed">
            {t("tree.chances")}
          </Text>
        )}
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
        <ActionButton action={actions.relate} />
        <Text size="xs" c="dimmed" mih="3.1em">
          <b>{nameOf(node.relation)}</b>&ensp;{definitions && say(definitions)}
        </Text>
      </Stack>
      <Disagreement
        views={commands.rating?.disagreement?.map(({ source, relation }) => ({
          source,
          says: relation ? nameOf(relation) : t("tree.notANode"),
        }))}
      />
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
