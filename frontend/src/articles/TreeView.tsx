import { Alert, Divider, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { NoPredictionNotice } from "../features/editor/NoPredictionNotice";
import { ShortcutButton } from "../features/editor/ShortcutButton";
import type { Editing } from "../features/editor/useEditing";
import { type Keys, useKeys } from "../ui/useKeys";
import { EditableTree } from "./EditableTree";
import { NodePanel } from "./NodePanel";
import { PinList } from "./PinList";
import { RelationDialog } from "./RelationDialog";
import { useLocale } from "./strings";
import { Toolbar } from "./Toolbar";
import type { ArticleWork, Span } from "./types";
import { useCommands } from "./useCommands";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

const PAGE = 5; // paragraphs

interface Props {
  work: ArticleWork;
  editing: Editing<ArticleWork>;
  tree: Tree;
  selection: TreeSelection;
  obstacle?: string;
  onTrace: () => void;
}

const numbered = (runs: ((() => void) | undefined)[]): Keys =>
  Object.fromEntries(runs.slice(0, 9).map((run, at) => [at + 1, run]));

export function TreeView({ work, editing, tree, selection, obstacle, onTrace }: Props) {
  const { t } = useLocale();
  const commands = useCommands(tree, selection);
  const { selected, node, cursor } = selection;
  const { gaps } = commands;
  const [isRelating, setRelating] = useState(false);
  // Choosing a gap ends as soon as the selection or the tree changes.
  const [aim, setAim] = useState<{ at: number; cursor?: Span; nodes: unknown }>();
  const aimed = aim && aim.cursor === cursor && aim.nodes === tree.nodes ? aim.at : undefined;
  const aimAt = (at: number) => () =>
    setAim({ at: (at + gaps.length) % gaps.length, cursor, nodes: tree.nodes });
  const split = gaps.length > 1 ? aimAt(0) : gaps.length ? commands.splitAt(gaps[0]) : undefined;
  const relate = node && (() => setRelating(true));
  const isRated = tree.canReparse || tree.rated.some((each) => each.confidence !== undefined);

  const aiming = (at: number): Keys => ({
    ...numbered(gaps.slice(0, 9).map(commands.splitAt)),
    arrowup: aimAt(at - 1),
    arrowdown: aimAt(at + 1),
    escape: () => setAim(undefined),
  });
  const usual: Keys = {
    arrowup: () => selection.step(-1),
    arrowdown: () => selection.step(1),
    "shift+arrowup": () => selection.stretch(-1),
    "shift+arrowdown": () => selection.stretch(1),
    arrowleft: selection.toParent,
    arrowright: selection.toChild,
    home: () => selection.toParagraph(1),
    end: () => selection.toParagraph(tree.size),
    pageup: () => selection.toParagraph((cursor?.[0] ?? 1) - PAGE),
    pagedown: () => selection.toParagraph((cursor?.[1] ?? 0) + PAGE),
    j: () => selection.toNode(1),
    k: () => selection.toNode(-1),
    d: commands.toDoubt,
    escape: () => selection.select(undefined),
    g: commands.group,
    l: commands.list,
    s: split,
    "[": commands.move(-1),
    "]": commands.move(1),
    delete: commands.dissolve,
    backspace: commands.dissolve,
    ...numbered(commands.best.map(({ run }) => run)),
    r: relate,
    f: commands.flip,
    b: commands.both,
    c: commands.confirm,
    u: commands.release,
    z: commands.fold,
  };
  useKeys(aimed === undefined ? usual : aiming(aimed));

  return (
    <div className="view">
      <EditableTree
        article={work.content}
        {...{ tree, selection, commands }}
        aimedGap={aimed === undefined ? undefined : gaps[aimed]}
      />
      <Stack component="aside" gap={10}>
        <Toolbar {...{ work, editing, tree, selection }} />
        {isRated && (
          <div data-tour="doubt">
            <ShortcutButton keys="D" run={commands.toDoubt} fullWidth>
              {t("tree.nextDoubt", { count: commands.doubts.length })}
            </ShortcutButton>
          </div>
        )}
        <Divider />
        <NodePanel {...{ tree, selection, commands, split, relate, onTrace }} />
        <PinList
          tree={tree}
          pins={selected ? commands.pins : tree.pins}
          onPick={selection.select}
        />
        {obstacle && (
          <Alert color="orange" py="xs" flex="none">
            {obstacle}
          </Alert>
        )}
        {!selected && <NoPredictionNotice work={work} />}
        {!selected && tree.isPredicted && !tree.canReparse && (
          <Text size="sm">
            {t(isRated ? "tree.imported" : "tree.importedBare", {
              source: work.prediction?.source,
            })}
          </Text>
        )}
      </Stack>
      {isRelating && node && (
        <RelationDialog node={node} commands={commands} onClose={() => setRelating(false)} />
      )}
    </div>
  );
}
