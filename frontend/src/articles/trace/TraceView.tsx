import "./trace.css";

import { Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { ShortcutButton } from "../../features/editor/ShortcutButton";
import { useActions } from "../../ui/actions";
import { Loaded } from "../../ui/Loaded";
import { ratingOf } from "../tree/doubts";
import { divide } from "../tree/gestures";
import { same, show, spanOf } from "../tree/spans";
import type { ArticleWork, Strategy } from "../types";
import { useParse } from "../useParse";
import type { TreeSelection } from "../useSelection";
import type { Tree } from "../useTree";
import { type Move, move, pinsAt, rejected, routeTo, taken } from "./replay";
import { RoundBar } from "./RoundBar";
import { around, roundsOf, stepNear, stepsWithin } from "./rounds";
import { StepExplanation } from "./StepExplanation";
import { useLocale } from "./strings";
import { TracePlayer } from "./TracePlayer";
import { TraceTree } from "./TraceTree";

const STRATEGIES: Strategy[] = ["both", "split", "combine"];

interface Props {
  work: ArticleWork;
  tree: Tree;
  selection: TreeSelection;
  /** By default, the step that made the selected node. */
  opensAt?: number;
}

export function TraceView({ work, tree, selection, opensAt }: Props) {
  const { t } = useLocale();
  const [strategy, setStrategy] = useState<Strategy>("both");
  const question = {
    nodes: tree.nodes,
    pins: tree.pins,
    segments: tree.segments,
    strategy,
    rebuild: strategy !== "both",
  };
  const parse = useParse(work, question, { isPaused: tree.isPending });
  const { trace = [], nodes: built = [] } = parse.data ?? {};
  const nodes =
    strategy === "both" ? tree.nodes.map((node) => ({ ...ratingOf(built, node), ...node })) : built;
  const { focus, selected } = selection;
  // One module alone may not build the subtree that the person works on.
  const subtree = focus && around(nodes, focus);
  const followed = stepsWithin(trace, subtree);
  const rounds = roundsOf(trace);
  const isLong = tree.segments !== undefined || rounds.some(({ start }) => start > 0);

  // A subtree that was just chosen is followed from its first step.
  const isAtFocus = focus && selected && same(focus, selected);
  const [opening] = useState(() => selection.scrolledTo() ?? (isAtFocus ? undefined : selected));
  const [asked, setWanted] = useState(opensAt);
  // Until the person moves, it is worked out anew, since the steps may still be on their way.
  const wanted = asked ?? (opening && stepNear(trace, nodes, opening)) ?? 0;
  const [lastFocus, setLastFocus] = useState(focus?.join());
  if (lastFocus !== focus?.join()) {
    setLastFocus(focus?.join());
    if (isAtFocus) setWanted(0);
  }
  // One place past the last step shows the result.
  const position = followed.find((at) => at >= wanted) ?? trace.length;
  const round = rounds.at(position);
  const step = trace.at(position);
  const rival = step && rejected(step);
  /** Which of the step's gaps the keys act on, once they have moved off the one that was taken. */
  const [aimed, setAimed] = useState<number>();
  const gap = step && Math.min(aimed ?? taken(step).at, step.split.length - 1);

  /** To the first step that is followed, from this position on. */
  function goTo(from: number) {
    const next = followed.find((at) => at >= from) ?? trace.length;
    setWanted(next);
    setAimed(undefined);
    const node = trace[next] && around(nodes, spanOf(taken(trace[next])));
    if (node) selection.select(node);
  }
  function compare(next: Strategy) {
    setStrategy(next);
    setWanted(Infinity);
  }
  const canCorrect = strategy === "both" && tree.isReparsing;
  function take(chosen: Move) {
    if (parse.isPlaceholderData) return; // the steps in view are about to change
    const route = routeTo(trace.slice(round?.start, position), chosen);
    const replaces = step && pinsAt(step, tree.pins);
    tree.apply({ ...divide(tree.scheme, tree.nodes, chosen.children, route), replaces });
    selection.select(spanOf(chosen));
    setWanted(position);
  }
  const onMove = canCorrect ? take : undefined;
  const isLive = step && gap !== undefined && canCorrect;
  useActions(
    t("trace.title"),
    [
      {
        name: t("trace.takeInstead"),
        keys: "o",
        run: isLive && rival ? () => take(rival) : undefined,
      },
      ...(["split", "combine"] as const).map((action) => ({
        name: t(`trace.act.${action}`),
        keys: action[0],
        run: isLive ? () => take(move(step, action, gap)) : undefined,
      })),
      {
        name: t("trace.previousGap"),
        keys: "arrowup",
        run: isLive ? () => setAimed(Math.max(gap - 1, 0)) : undefined,
      },
      {
        name: t("trace.nextGap"),
        keys: "arrowdown",
        run: isLive ? () => setAimed(gap + 1) : undefined,
      },
      {
        name: t("trace.nextStrategy"),
        keys: "v",
        run: () => compare(STRATEGIES[(STRATEGIES.indexOf(strategy) + 1) % STRATEGIES.length]),
      },
    ],
    { order: 1 },
  );

  const hint = strategy !== "both" ? "alone" : tree.isReparsing ? "correct" : "manual";
  return (
    <div className="view" aria-busy={parse.isFetching}>
      <div className="trace">
        {round && isLong && (
          <RoundBar
            rounds={[...new Set(followed.map((at) => rounds[at]))]}
            {...{ round }}
            leaves={tree.leaves}
            onStep={goTo}
          />
        )}
        <Loaded query={parse}>
          {(data) => (
            <TraceTree
              article={work.content}
              leaves={tree.leaves}
              isLong={isLong}
              parse={{ ...data, nodes }}
              edited={tree.nodes}
              isCompact={selection.isCompact}
              aimed={aimed === undefined ? undefined : gap}
              {...{ position, round, followed, subtree, onMove }}
              onStep={goTo}
            />
          )}
        </Loaded>
      </div>
      <Stack component="aside" gap="sm">
        <Group gap={6} wrap="nowrap">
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
                onClick={() => compare(name)}
              >
                {t(`trace.strategies.${name}`)}
              </Button>
            ))}
          </Button.Group>
        </Group>
        <TracePlayer
          position={step ? followed.indexOf(position) : followed.length}
          steps={followed.length}
          onChange={(at) => goTo(followed[at] ?? trace.length)}
        />
        {parse.data && (
          <StepExplanation
            step={step}
            emptiness={followed.length ? undefined : tree.size < 3 ? "empty" : "noChoice"}
            isAlone={strategy !== "both"}
            onMove={onMove}
          />
        )}
        {isLong &&
          selected &&
          selection.node &&
          !isAtFocus &&
          selected[1] - selected[0] + 1 < tree.size && (
            <ShortcutButton keys="W" run={() => selection.setFocus(selected)} flex="none">
              {t("trace.follow", { span: show(selected) })}
            </ShortcutButton>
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
