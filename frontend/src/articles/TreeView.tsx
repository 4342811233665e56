import { Alert, Divider, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { NoPredictionNotice } from "../features/editor/NoPredictionNotice";
import { ShortcutButton } from "../features/editor/ShortcutButton";
import type { Editing } from "../features/editor/useEditing";
import { type Keys, useKeys } from "../ui/useKeys";
import { Diagram } from "./diagram/Diagram";
import { EditableTree } from "./EditableTree";
import { FoldLevels } from "./FoldLevels";
import { NodePanel } from "./NodePanel";
import { PinList } from "./PinList";
import { RelationDialog } from "./RelationDialog";
import { useLocale } from "./strings";
import { Toolbar } from "./Toolbar";
import { TreeOverview } from "./TreeOverview";
import type { ArticleWork, Span } from "./types";
import { useCommands } from "./useCommands";
import { useCutting } from "./useCutting";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

const PAGE = 5; // rows

interface Props {
  work: ArticleWork;
  editing: Editing<ArticleWork>;
  tree: Tree;
  selection: TreeSelection;
  obstacle?: string;
  /** Draws the classic diagram, whose leaves run from left to right. */
  isDiagram: boolean;
  onTrace: () => void;
}

const numbered = (runs: ((() => void) | undefined)[]): Keys =>
  Object.fromEntries(runs.slice(0, 9).map((run, at) => [at + 1, run]));

export function TreeView(props: Props) {
  const { work, editing, tree, selection, obstacle, isDiagram, onTrace } = props;
  const { t } = useLocale();
  const commands = useCommands(tree, selection);
  const cutting = useCutting(tree, selection);
  const { selected, node, cursor, rows } = selection;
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

  const [back, on, up, down] = isDiagram
    ? ["arrowleft", "arrowright", "arrowup", "arrowdown"]
    : ["arrowup", "arrowdown", "arrowleft", "arrowright"];
  const aiming = (at: number): Keys => ({
    ...numbered(gaps.slice(0, 9).map(commands.splitAt)),
    [back]: aimAt(at - 1),
    [on]: aimAt(at + 1),
    enter: commands.splitAt(gaps[at]),
    escape: () => setAim(undefined),
  });
  const usual: Keys = {
    [back]: () => selection.step(-1),
    [on]: () => selection.step(1),
    [`shift+${back}`]: () => selection.stretch(-1),
    [`shift+${on}`]: () => selection.stretch(1),
    [up]: selection.toParent,
    [down]: selection.toChild,
    home: () => selection.select(rows.at(0)),
    end: () => selection.select(rows.at(-1)),
    pageup: () => selection.page(-PAGE),
    pagedown: () => selection.page(PAGE),
    j: () => selection.toNode(1),
    k: () => selection.toNode(-1),
    d: commands.toDoubt,
    n: commands.toOpenGap,
    escape: () => (selected ? selection.select(undefined) : selection.setFocus(undefined)),
    g: commands.group,
    l: commands.list,
    s: split ?? cutting.start,
    e: commands.merge(1),
    "shift+e": commands.merge(-1),
    "[": commands.move(-1),
    "]": commands.move(1),
    delete: commands.dissolve,
    backspace: commands.dissolve,
    ...numbered(commands.best.map(({ run }) => run)),
    r: relate,
    f: commands.flip,
    b: commands.both,
    c: commands.confirm,
    "shift+c": commands.confirmAll,
    u: commands.release,
    z: commands.fold,
    v: selection.levels.length ? selection.nextLevel : undefined,
  };
  const whileCutting: Keys = {
    arrowleft: () => cutting.move(-1),
    arrowright: () => cutting.move(1),
    arrowup: () => cutting.jump(-1),
    arrowdown: () => cutting.jump(1),
    enter: cutting.finish,
    s: cutting.finish,
    escape: cutting.stop,
  };
  useKeys(aimed !== undefined ? aiming(aimed) : cutting.caret !== undefined ? whileCutting : usual);
  const aimedGap = aimed === undefined ? undefined : gaps[aimed];

  return (
    <div className="view">
      <div className="with-overview">
        {isDiagram && selection.isLong && <TreeOverview {...{ tree, selection, commands }} />}
        {isDiagram ? (
          <Diagram
            name={work.title}
            article={work.content}
            leaves={tree.leaves}
            nodes={tree.nodes}
            {...{ rows, selected, cursor, aimedGap }}
            isCompact={selection.isCompact}
            marksOf={commands.marksOf}
            onPick={(span, { shiftKey }) => (shiftKey ? selection.extend : selection.select)(span)}
          />
        ) : (
          <EditableTree
            article={work.content}
            {...{ tree, selection, commands, cutting, aimedGap }}
          />
        )}
      </div>
      <Stack component="aside" gap={10}>
        <Toolbar {...{ work, editing, tree, selection }} />
        <FoldLevels selection={selection} />
        {isRated && (
          <div data-tour="doubt">
            <ShortcutButton keys="D" run={commands.toDoubt} repeats fullWidth>
              {t("tree.nextDoubt", { count: commands.doubts.length })}
            </ShortcutButton>
          </div>
        )}
        {selection.isLong && commands.toOpenGap && (
          <ShortcutButton keys="N" run={commands.toOpenGap} repeats fullWidth>
            {t("tree.nextOpenGap", { count: commands.openGaps.length })}
          </ShortcutButton>
        )}
        <Divider />
        <NodePanel {...{ tree, selection, commands, cutting, split, relate, onTrace }} />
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
