import "./trace.css";

import { Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";

import type { Editing } from "../../features/editor/useEditing";
import { Loaded } from "../../ui/Loaded";
import { UndoRedo } from "../../ui/UndoRedo";
import { useKeys } from "../../ui/useKeys";
import { useLocale } from "../strings";
import { divide } from "../tree/gestures";
import { holds, spanOf, topDown } from "../tree/spans";
import type { ArticleWork, Strategy } from "../types";
import { useParse } from "../useParse";
import type { TreeSelection } from "../useSelection";
import type { Tree } from "../useTree";
import { type Move, move, rejected, routeTo, stepOf, taken } from "./replay";
import { StepExplanation } from "./StepExplanation";
import { TracePlayer } from "./TracePlayer";
import { TraceTree } from "./TraceTree";

const STRATEGIES: Strategy[] = ["both", "split", "combine"];

interface Props {
  work: ArticleWork;
  editing: Editing<ArticleWork>;
  tree: Tree;
  selection: TreeSelection;
}

export function TraceView({ work, editing, tree, selection }: Props) {
  const { t } = useLocale();
  const [strategy, setStrategy] = useState<Strategy>("both");
  const question = { nodes: tree.nodes, pins: tree.pins, strategy, rebuild: true };
  const parse = useParse(work, question, { isPaused: tree.isPending });
  const { trace = [], nodes = [] } = parse.data ?? {};
  // One place past the last step shows the result.
  const [wanted, setWanted] = useState(
    () => (selection.selected && stepOf(tree.trace, selection.selected)) ?? 0,
  );
  const position = Math.min(wanted, trace.length);
  const step = trace.at(position);
  const rival = step && rejected(step);
  /** Which of the step's gaps the keys act on, once they have moved off the one that was taken. */
  const [aimed, setAimed] = useState<number>();
  const gap = step && Math.min(aimed ?? taken(step).at, step.split.length - 1);

  function goTo(next: number) {
    setWanted(next);
    setAimed(undefined);
    const made = trace[next] && spanOf(taken(trace[next]));
    const node = made && topDown(nodes).findLast((each) => holds(spanOf(each), made));
    if (node) selection.select(spanOf(node));
  }
  function show(next: Strategy) {
    setStrategy(next);
    setWanted(Infinity);
  }
  const canCorrect = strategy === "both" && tree.isReparsing;
  function take(chosen: Move) {
    if (parse.isPlaceholderData) return; // the steps in view are about to change
    tree.apply(divide(tree.scheme, tree.nodes, chosen.children, routeTo(trace, position, chosen)));
    selection.select(spanOf(chosen));
  }
  const onMove = canCorrect ? take : undefined;
  useKeys({
    v: () => show(STRATEGIES[(STRATEGIES.indexOf(strategy) + 1) % STRATEGIES.length]),
    x: selection.toggleCompact,
    ...(step &&
      gap !== undefined &&
      canCorrect && {
        arrowup: () => setAimed(Math.max(gap - 1, 0)),
        arrowdown: () => setAimed(gap + 1),
        s: () => take(move(step, "split", gap)),
        c: () => take(move(step, "combine", gap)),
        o: rival && (() => take(rival)),
      }),
  });

  const hint = strategy !== "both" ? "alone" : tree.isReparsing ? "correct" : "manual";
  return (
    <div className="view" aria-busy={parse.isFetching}>
      <div className="trace">
        <Loaded query={parse}>
          {(data) => (
            <TraceTree
              article={work.content}
              parse={data}
              own={tree.nodes}
              isCompact={selection.isCompact}
              aimed={aimed === undefined ? undefined : gap}
              {...{ position, onMove }}
              onStep={goTo}
            />
          )}
        </Loaded>
      </div>
      <Stack component="aside" gap="sm">
        <Group gap={6} wrap="nowrap">
          <UndoRedo {...editing} />
          <Button.Group flex={1} aria-label={t("trace.modules")}>
            {STRATEGIES.map((name) => (
              <Button
                key={name}
                variant="default"
                className="choice"
                size="xs"
                px={4}
                flex="auto"
                aria-pressed={name === strategy}
                onClick={() => show(name)}
              >
                {t(`trace.strategies.${name}`)}
              </Button>
            ))}
          </Button.Group>
        </Group>
        <TracePlayer position={position} steps={trace.length} onChange={goTo} />
        {parse.data && (
          <StepExplanation
            step={step}
            isEmpty={!trace.length}
            isAlone={strategy !== "both"}
            onMove={onMove}
          />
        )}
        <Text size="sm" c="dimmed">
          {t(`trace.hints.${hint}`)}
        </Text>
        <Text size="xs" c="dimmed">
          {t("trace.origin", { number: work.prediction?.model_version })}
        </Text>
      </Stack>
    </div>
  );
}
