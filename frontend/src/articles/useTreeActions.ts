import { useState } from "react";

import { type Action, useActions } from "../ui/actions";
import { type ActionName, useLocale } from "./strings";
import { fieldId } from "./SummaryText";
import type { Span } from "./types";
import type { Commands } from "./useCommands";
import type { Cutting } from "./useCutting";
import type { TreeSelection } from "./useSelection";
import type { SummaryTexts } from "./useSummary";
import type { Tree } from "./useTree";

const PAGE = 5; // rows
const NUMBERED = 9;

export type TreeActions = ReturnType<typeof useTreeActions>;

interface Parts {
  tree: Tree;
  selection: TreeSelection;
  commands: Commands;
  cutting: Cutting;
  summary: SummaryTexts;
  /** Its leaves run from left to right, so the arrow keys turn too. */
  isDiagram: boolean;
}

/** What can be done in the tree and the diagram, by name and key. */
export function useTreeActions({ tree, selection, commands, cutting, summary, isDiagram }: Parts) {
  const { t, say } = useLocale();
  const { selected, node, cursor, rows, fromView } = selection;
  const { gaps } = commands;
  const action = (
    name: ActionName,
    keys: string | undefined,
    run: Action["run"] | false,
  ): Action => ({
    name: t(`actions.${name}`),
    keys,
    run: run || undefined,
  });

  // A new selection ends the choice of a gap or a relation. An edit of the tree ends that of a gap.
  const [aim, setAim] = useState<{ at: number; cursor?: Span; nodes: unknown }>();
  const aimed = aim && aim.cursor === cursor && aim.nodes === tree.nodes ? aim.at : undefined;
  const aimAt = (at: number) => () =>
    setAim({ at: (at + gaps.length) % gaps.length, cursor, nodes: tree.nodes });
  const [relatingAt, setRelatingAt] = useState<string>();
  const isRelating = relatingAt !== undefined && relatingAt === selected?.join();
  if (relatingAt && !(isRelating && node)) setRelatingAt(undefined);
  function relate() {
    setRelatingAt(selected?.join());
    selection.select(selected); // which brings it into view
  }

  const paragraph =
    !tree.segments && !isDiagram && selected?.[0] === selected?.[1] && selected?.[0];
  const best = commands.best.map(({ relation, run }, at) => ({
    name: t("actions.relateAs", { relation: say(relation.names) }),
    keys: `${at + 1}`,
    run,
  }));
  const edits = {
    confirm: action("confirm", "c", commands.confirm),
    relate: action("relate", "r", node && relate),
    flip: action("flip", "f", commands.flip),
    both: action("both", "b", commands.both),
    group: action("group", "g", commands.group),
    list: action("list", "l", commands.list),
    split: action(
      "split",
      "s",
      gaps.length > 1 ? aimAt(0) : gaps.length > 0 && commands.splitAt(gaps[0]),
    ),
    moveUp: action("moveUp", "[", commands.move(-1)),
    moveDown: action("moveDown", "]", commands.move(1)),
    dissolve: action("dissolve", "delete backspace", commands.dissolve),
    confirmAll: action("confirmAll", "shift+c", commands.confirmAll),
    release: action("release", "u", commands.release),
  };
  const ofSegments = {
    cut: action("cut", "s", cutting.start),
    mergeUp: action("mergeUp", "shift+e", commands.merge(-1)),
    mergeDown: action(node || cutting.leaf ? "mergeDown" : "mergeAll", "e", commands.merge(1)),
  };
  const ofTopics = [
    action(
      "editTopic",
      "o",
      !!paragraph && (() => document.getElementById(fieldId(paragraph))?.focus()),
    ),
    action("confirmTopic", "c", !!paragraph && (() => summary.confirm([paragraph]))),
  ];
  const [back, on, up, down] = isDiagram
    ? ["arrowleft", "arrowright", "arrowup", "arrowdown"]
    : ["arrowup", "arrowdown", "arrowleft", "arrowright"];
  const doubt = action(commands.doubts.length ? "doubt" : "leastSure", "d", commands.toDoubt);
  const openGap = action("openGap", "n", commands.toOpenGap);
  const moves = [
    doubt,
    openGap,
    action("previous", back, fromView(selection.step, -1)),
    action("next", on, fromView(selection.step, 1)),
    action("extendBack", `shift+${back}`, fromView(selection.stretch, -1)),
    action("extendOn", `shift+${on}`, fromView(selection.stretch, 1)),
    action("parent", up, fromView(selection.toParent, undefined)),
    action("child", down, fromView(selection.toChild, undefined)),
    action("previousNode", "k", fromView(selection.toNode, -1)),
    action("nextNode", "j", fromView(selection.toNode, 1)),
    action("pageBack", "pageup", fromView(selection.page, -PAGE)),
    action("pageOn", "pagedown", fromView(selection.page, PAGE)),
    action("first", "home", () => selection.select(rows.at(0))),
    action("last", "end", () => selection.select(rows.at(-1))),
    action("deselect", "escape", () =>
      selected ? selection.select(undefined) : selection.setFocus(undefined),
    ),
  ];
  const fold = action(selection.isFolded ? "unfold" : "fold", "z", commands.fold);
  const level = selection.levels.length > 0 && action("level", "v", selection.nextLevel);

  const whileAiming = aimed !== undefined && [
    action("splitHere", "enter", commands.splitAt(gaps[aimed])),
    action("previousGap", back, aimAt(aimed - 1)),
    action("nextGap", on, aimAt(aimed + 1)),
    ...gaps.slice(0, NUMBERED).map((gap, at) => ({
      name: t("tree.splitAt", { gap }),
      keys: `${at + 1}`,
      run: commands.splitAt(gap),
    })),
    action("stop", "escape", () => setAim(undefined)),
  ];
  const whileCutting = cutting.caret !== undefined && [
    action("cutHere", "enter s", cutting.finish),
    action("caretBack", "arrowleft", () => cutting.move(-1)),
    action("caretOn", "arrowright", () => cutting.move(1)),
    action("pauseBack", "arrowup", () => cutting.jump(-1)),
    action("pauseOn", "arrowdown", () => cutting.jump(1)),
    action("stop", "escape", cutting.stop),
  ];
  const only = whileAiming || whileCutting || (isRelating && []);
  const [confirm, ...others] = Object.values(edits);
  useActions(
    t("actions.groups.correct"),
    only || [
      confirm,
      ...best,
      ...others,
      ...(tree.segments ? Object.values(ofSegments) : ofTopics),
    ],
  );
  useActions(t("actions.groups.select"), only ? [] : moves, { order: 1 });
  useActions(t("actions.groups.show"), only ? [] : [fold, level], { order: 2 });

  return {
    ...edits,
    ...ofSegments,
    doubt,
    openGap,
    fold,
    isRelating,
    stopRelating: () => setRelatingAt(undefined),
    /** While the keys choose where to split: the gap that Enter would take. */
    aimedGap: aimed === undefined ? undefined : gaps[aimed],
  };
}
