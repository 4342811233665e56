import { ActionIcon, Button, Group, Stack, Text, Textarea } from "@mantine/core";
import { IconArrowsJoin2, IconPencil } from "@tabler/icons-react";
import { Fragment, type ReactNode, useMemo } from "react";

import { Divisible } from "../../ui/Divisible";
import { characters } from "../../ui/offsets";
import { useLocale } from "./strings";
import type { ItemText, Step, Wording } from "./types";
import type { Correction } from "./useCorrection";

interface Props {
  text: ItemText;
  correction: Correction;
}

/** For each segment, whether text that is left out stands between it and the one before. */
function findGaps(whole: Wording["whole"]): boolean[] {
  if (!whole) return [];
  const all = characters(whole.text);
  return whole.passages.map(
    ([start], at) => at > 0 && /\S/.test(all.slice(whole.passages[at - 1][1], start).join("")),
  );
}

/** The paragraphs or sentences in full, each to be reworded, split or joined with the next. */
export function Segments({ text, correction }: Props) {
  const { t } = useLocale();
  const { headings, segments, whole } = correction.wording;
  const { add, isHeld } = correction;
  const context = text.segment_name;
  const gaps = useMemo(() => findGaps(whole), [whole]);
  return (
    <>
      <Text size="sm" c="dimmed" mb="sm">
        {t(segments.length ? "segments.how" : "segments.none")}
      </Text>
      {Object.entries(headings).map(([field, words]) => {
        const name = t("segments.heading", { context: field, field });
        return (
          <Row key={field} {...{ text, correction, words, name }} mark={name} place={{ field }}>
            <p className="user-text" lang="zh">
              {words}
            </p>
          </Row>
        );
      })}
      {segments.map((words, at) => {
        const number = at + 1;
        const name = t("segments.name", { context, number });
        return (
          <Fragment key={number}>
            {at > 0 && (
              <div className="joint">
                {gaps[at] ? (
                  t("segments.leftOut")
                ) : (
                  <Button
                    size="compact-xs"
                    variant="subtle"
                    disabled={isHeld}
                    leftSection={<IconArrowsJoin2 size={13} />}
                    aria-label={t("segments.joinAt", { first: at, second: number })}
                    onClick={({ detail }) => detail < 2 && add({ action: "join", number: at })}
                  >
                    {t("segments.join")}
                  </Button>
                )}
              </div>
            )}
            <Row {...{ text, correction, words, name }} mark={number} place={{ number }}>
              <Divisible
                key={words}
                text={words}
                disabled={isHeld}
                onSplit={(offset) => add({ action: "split", number, offset })}
              />
            </Row>
          </Fragment>
        );
      })}
    </>
  );
}

interface RowProps extends Props {
  place: Pick<Step, "number" | "field">;
  words: string;
  name: string;
  mark: ReactNode;
  children: ReactNode;
}

function Row({ text, correction, place, words, name, mark, children }: RowProps) {
  const { t } = useLocale();
  const { typing } = correction;
  const isOpen = typing && typing.number === place.number && typing.field === place.field;
  const label = t("segments.reword", { name });
  return (
    <div className="segment" data-heading={place.field}>
      <span className="mark">{mark}</span>
      {isOpen ? <Rewording step={typing} {...{ correction, words, name }} /> : children}
      {text.actions.includes("rewrite") && !isOpen && (
        <ActionIcon
          variant="subtle"
          aria-label={label}
          title={label}
          disabled={correction.isHeld}
          onClick={() => correction.type({ action: "rewrite", ...place, text: words })}
        >
          <IconPencil size={16} />
        </ActionIcon>
      )}
    </div>
  );
}

function Rewording(props: Pick<RowProps, "correction" | "words" | "name"> & { step: Step }) {
  const { t } = useLocale();
  const { correction, step } = props;
  const cancel = () => correction.type(undefined);
  const finish = () => (step.text === props.words ? cancel() : correction.add(step));
  return (
    <Stack gap={6}>
      <Textarea
        autosize
        autoFocus
        size="md"
        lang="zh"
        aria-label={props.name}
        value={step.text}
        readOnly={correction.isBusy}
        onChange={({ target }) => correction.type({ ...step, text: target.value })}
      />
      <Group gap="xs">
        <Button size="xs" loading={correction.isBusy} onClick={finish}>
          {t("segments.done")}
        </Button>
        <Button size="xs" variant="default" disabled={correction.isBusy} onClick={cancel}>
          {t("common.cancel")}
        </Button>
      </Group>
    </Stack>
  );
}
