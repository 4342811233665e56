import { Alert, Button, Divider, Group, Stack } from "@mantine/core";
import { IconPlus, IconScissors } from "@tabler/icons-react";
import { type MouseEvent, useState } from "react";

import type { ArticleWork, Node, Span } from "../api/types";
import { useLocale } from "../i18n";
import { Awaiting } from "../work/Awaiting";
import { UndoRedo } from "../work/UndoRedo";
import type { Editing } from "../work/useEditing";
import { useKeys } from "../work/useKeys";
import { Inspector } from "./Inspector";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { Sheet } from "./Sheet";
import { dissolve, group, splitAt } from "./tree/edits";
import { cover, find, holds, pieces, same, spanOf } from "./tree/spans";

export function TreeView(props: {
  work: ArticleWork;
  editing: Editing<ArticleWork>;
  obstacle?: string;
}) {
  const { work, editing, obstacle } = props;
  const { t } = useLocale();
  const [picks, setPicks] = useState<{ anchor: Span; head: Span }>();
  const { nodes } = editing.labels;
  const predicted = work.prediction?.result.nodes;
  const whole = [1, work.content.paragraphs.length];
  const loose = pieces(nodes, whole);
  const selected = picks && [
    Math.min(picks.anchor[0], picks.head[0]),
    Math.max(picks.anchor[1], picks.head[1]),
  ];
  const node = selected && find(nodes, selected);

  const change = (next: Node[]) => editing.edit({ nodes: next });
  const pick = (span: Span, event?: MouseEvent) =>
    setPicks({ anchor: event?.shiftKey && picks ? picks.anchor : span, head: span });
  const dissolveNode = node && (() => change(dissolve(nodes, selected)));
  useKeys({
    g: selected && (() => change(group(nodes, selected))),
    delete: dissolveNode,
    backspace: dissolveNode,
    escape: () => setPicks(undefined),
  });

  function inGap(gap: number) {
    const at = loose.findIndex(([, last]) => last === gap);
    if (at >= 0) {
      const range = cover(loose.slice(at, at + 2));
      const join = () => {
        change(group(nodes, range));
        pick(range);
      };
      return (
        <button aria-label={t("tree.joinAt", { gap })} onClick={join}>
          <IconPlus size={13} /> {t("tree.join")}
        </button>
      );
    }
    const isTheDivision = node?.children.length === 2 && node.children[0][1] === gap;
    if (!node || !holds(selected, [gap, gap + 1]) || isTheDivision) return null;
    return (
      <button
        aria-label={t("tree.splitAt", { gap })}
        onClick={() => change(splitAt(nodes, selected, gap))}
      >
        <IconScissors size={13} /> {t("tree.split")}
      </button>
    );
  }

  const confidenceOf = (span: Span) =>
    same(span, whole) ? undefined : find(predicted ?? [], span)?.confidence;
  return (
    <div className="view">
      <Sheet
        article={work.content}
        branches={nodes.map((each) => ({
          ...withNuclei(each),
          tone: each === node ? ("selected" as const) : undefined,
        }))}
        label={(each) => (
          <NodeLabel
            node={each}
            confidence={confidenceOf(spanOf(each))}
            onClick={(event) => pick(spanOf(each), event)}
          />
        )}
        selected={selected}
        onPick={pick}
        inGap={inGap}
      />
      <Stack component="aside" gap="sm">
        <Group gap={6} wrap="nowrap">
          <UndoRedo {...editing} />
          <Button
            size="xs"
            variant="default"
            ml="auto"
            disabled={!predicted}
            onClick={() =>
              change(
                predicted?.map(({ children, relation, center }) => ({
                  children,
                  relation,
                  center,
                })) ?? [],
              )
            }
          >
            {t("work.restore")}
          </Button>
          <Button size="xs" variant="default" disabled={!nodes.length} onClick={() => change([])}>
            {t("tree.clear")}
          </Button>
        </Group>
        <Divider />
        <Inspector nodes={nodes} selected={selected} onChange={change} />
        {obstacle && (
          <Alert color="orange" py="xs" flex="none">
            {obstacle}
          </Alert>
        )}
        {!predicted && !work.imported && !selected && <Awaiting work={work} />}
      </Stack>
    </div>
  );
}
