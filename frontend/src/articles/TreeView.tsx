import { Alert, Divider, Stack } from "@mantine/core";
import { useState } from "react";

import type { ArticleWork, Span } from "../api/types";
import { useLocale } from "../i18n";
import { Action } from "../work/Action";
import { Awaiting } from "../work/Awaiting";
import type { Editing } from "../work/useEditing";
import { type Keys, useKeys } from "../work/useKeys";
import { Inspector } from "./Inspector";
import { PinList } from "./PinList";
import { RelationDialog } from "./RelationDialog";
import { Toolbar } from "./Toolbar";
import { TreeSheet } from "./TreeSheet";
import { useCommands } from "./useCommands";
import type { Reading } from "./useReading";
import type { Tree } from "./useTree";

const PAGE = 5; // paragraphs

interface Props {
  work: ArticleWork;
  editing: Editing<ArticleWork>;
  tree: Tree;
  reading: Reading;
  obstacle?: string;
  onTrace: () => void;
}

const numbered = (runs: ((() => void) | undefined)[]): Keys =>
  Object.fromEntries(runs.slice(0, 9).map((run, at) => [at + 1, run]));

export function TreeView({ work, editing, tree, reading, obstacle, onTrace }: Props) {
  const { t } = useLocale();
  const commands = useCommands(tree, reading);
  const { selected, node, cursor } = reading;
  const { gaps } = commands;
  const [isRelating, setRelating] = useState(false);
  // Choosing a gap ends as soon as the selection or the tree changes.
  const [aim, setAim] = useState<{ at: number; cursor?: Span; nodes: unknown }>();
  const aimed = aim && aim.cursor === cursor && aim.nodes === tree.nodes ? aim.at : undefined;
  const aimAt = (at: number) => () =>
    setAim({ at: (at + gaps.length) % gaps.length, cursor, nodes: tree.nodes });
  const split = gaps.length > 1 ? aimAt(0) : gaps.length ? commands.splitAt(gaps[0]) : undefined;
  const relate = node && (() => setRelating(true));

  const aiming = (at: number): Keys => ({
    ...numbered(gaps.slice(0, 9).map(commands.splitAt)),
    arrowup: aimAt(at - 1),
    arrowdown: aimAt(at + 1),
    escape: () => setAim(undefined),
  });
  const usual: Keys = {
    arrowup: () => reading.step(-1),
    arrowdown: () => reading.step(1),
    "shift+arrowup": () => reading.stretch(-1),
    "shift+arrowdown": () => reading.stretch(1),
    arrowleft: reading.toParent,
    arrowright: reading.toChild,
    home: () => reading.toParagraph(1),
    end: () => reading.toParagraph(tree.size),
    pageup: () => reading.toParagraph((cursor?.[0] ?? 1) - PAGE),
    pagedown: () => reading.toParagraph((cursor?.[1] ?? 0) + PAGE),
    j: () => reading.toNode(1),
    k: () => reading.toNode(-1),
    d: commands.toDoubt,
    escape: () => reading.select(undefined),
    g: commands.group,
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
      <TreeSheet
        article={work.content}
        {...{ tree, reading, commands }}
        aimedGap={aimed === undefined ? undefined : gaps[aimed]}
      />
      <Stack component="aside" gap={10}>
        <Toolbar {...{ work, editing, tree, reading }} />
        {tree.canReparse && (
          <div data-tour="doubt">
            <Action keys="D" run={commands.toDoubt} fullWidth>
              {t("tree.nextDoubt", { count: commands.doubts.length })}
            </Action>
          </div>
        )}
        <Divider />
        <Inspector {...{ tree, reading, commands, split, relate, onTrace }} />
        <PinList tree={tree} pins={selected ? commands.pins : tree.pins} onPick={reading.select} />
        {obstacle && (
          <Alert color="orange" py="xs" flex="none">
            {obstacle}
          </Alert>
        )}
        {!selected && <Awaiting work={work} />}
      </Stack>
      {isRelating && node && (
        <RelationDialog node={node} commands={commands} onClose={() => setRelating(false)} />
      )}
    </div>
  );
}
