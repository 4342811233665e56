import "./passages.css";

import { ActionIcon, Button, Group, Text } from "@mantine/core";
import { IconMinus, IconPlus } from "@tabler/icons-react";
import { Fragment, useEffect, useMemo, useRef, useState } from "react";

import type { Schemas } from "../api/types";
import { characters, offsetIn } from "./offsets";
import { type Passage, stretches } from "./passages";
import { useLocale } from "./passageStrings";

type Replacement = Schemas["Replacement"];

interface Props {
  text: string;
  /** In code points, in order. */
  passages: readonly (readonly number[])[];
  /** Captions, each shown above the line in which it starts. */
  sections?: { start: number; name: string }[];
  /** Words that are struck out, and shown with what takes their place. */
  replacements?: Replacement[];
  disabled?: boolean;
  /** With it, the text opens at its first passage. It names the button for what is before. */
  unfold?: string;
  onAdd: (start: number, end: number) => void;
  onDrop: (start: number, end: number) => void;
}

function linesOf(text: string): Passage[] {
  let reached = 0;
  return text.split("\n").flatMap((line): Passage[] => {
    const start = reached;
    reached += characters(line).length + 1;
    return line.trim() ? [[start, reached - 1]] : [];
  });
}

function selectedIn(sheet: Element): Passage | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const lines = [...sheet.querySelectorAll("p[data-start]")].filter((p) => range.intersectsNode(p));
  if (!lines.length) return undefined;
  const place = (line: Element, node: Node, offset: number) =>
    Number(line.getAttribute("data-start")) + offsetIn(line, node, offset);
  return [
    place(lines[0], range.startContainer, range.startOffset),
    place(lines[lines.length - 1], range.endContainer, range.endOffset),
  ];
}

/** A whole text with its chosen passages marked. A person adds or drops one by selecting it. */
export function PassagePicker(props: Props) {
  const {
    text,
    passages,
    sections = [],
    replacements = [],
    disabled,
    unfold,
    onAdd,
    onDrop,
  } = props;
  const { t } = useLocale();
  const sheet = useRef<HTMLDivElement>(null);
  const [selected, setSelected] = useState<Passage>();
  const all = useMemo(() => characters(text), [text]);
  const lines = useMemo(() => linesOf(text), [text]);
  const [folded, setFolded] = useState(unfold ? (passages.at(0)?.[0] ?? 0) : 0);
  useEffect(() => {
    const follow = () => setSelected(sheet.current ? selectedIn(sheet.current) : undefined);
    document.addEventListener("selectionchange", follow);
    return () => document.removeEventListener("selectionchange", follow);
  }, []);

  const wordsOf = (start: number, end: number) => all.slice(start, end).join("");
  // The new words are drawn by CSS, so that they are in no selection and move no offset.
  const struckOut = (start: number, end: number) => {
    const inside = replacements.filter((one) => start < one.end && one.start < end);
    const edges = [start, ...inside.map((one) => Math.min(one.end, end))];
    return edges.map((edge, at) => {
      const one = inside.at(at);
      const first = one ? Math.max(one.start, start) : end;
      return (
        <Fragment key={at}>
          {wordsOf(edge, first)}
          {one && (
            <span className="replaced" data-new={one.end <= end ? one.new : ""}>
              <s>{wordsOf(first, edges[at + 1])}</s>
            </span>
          )}
        </Fragment>
      );
    });
  };
  const holds = (span: Passage, isChosen: boolean) =>
    stretches(passages, span).some(
      (one) => one.isChosen === isChosen && wordsOf(one.start, one.end).trim(),
    );
  const selectionButton = (isAdding: boolean) => (
    <Button
      size="xs"
      flex="none"
      variant={isAdding ? "filled" : "default"}
      disabled={disabled || !selected || !holds(selected, !isAdding)}
      onMouseDown={(event) => event.preventDefault()} // or the click would end the selection
      onClick={() => {
        if (selected) (isAdding ? onAdd : onDrop)(...selected);
        getSelection()?.removeAllRanges();
      }}
    >
      {t(isAdding ? "passages.add" : "passages.drop")}
    </Button>
  );
  return (
    <div className="passages" ref={sheet} role="group" aria-label={t("passages.text")}>
      <Group component="header" gap="xs">
        <Text size="sm" c="dimmed" flex="1 1 240px">
          {t("passages.how")}
        </Text>
        {selectionButton(true)}
        {selectionButton(false)}
      </Group>
      {folded > 0 && (
        <Button size="compact-xs" variant="subtle" ml={22} onClick={() => setFolded(0)}>
          {unfold}
        </Button>
      )}
      {lines.map(([first, end], at) => {
        if (end <= folded) return null;
        const start = Math.max(first, folded); // a whole text may be one line
        const line: Passage = [start, end];
        const before = Math.max(at ? lines[at - 1][1] : 0, folded);
        const names = sections.filter((one) => before <= one.start && one.start < end);
        const isWhole = !holds(line, false);
        return (
          <Fragment key={start}>
            {names.length > 0 && (
              <div className="section-names">{names.map(({ name }) => name).join(" · ")}</div>
            )}
            <div className="line">
              <ActionIcon
                size="sm"
                variant="subtle"
                disabled={disabled}
                aria-label={t(`passages.${isWhole ? "dropLine" : "addLine"}`, { number: at + 1 })}
                // The second click of a double one would undo the first.
                onClick={({ detail }) => detail < 2 && (isWhole ? onDrop : onAdd)(start, end)}
              >
                {isWhole ? <IconMinus size={14} /> : <IconPlus size={14} />}
              </ActionIcon>
              <p className="user-text" lang="zh" data-start={start}>
                {stretches(passages, line).map((one) => {
                  const Tag = one.isChosen ? "mark" : "span";
                  return <Tag key={one.start}>{struckOut(one.start, one.end)}</Tag>;
                })}
              </p>
            </div>
          </Fragment>
        );
      })}
    </div>
  );
}
