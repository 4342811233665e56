import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import { IconArrowsJoin2 } from "@tabler/icons-react";
import { useMemo, useState } from "react";

import { Divisible } from "../../ui/Divisible";
import { characters } from "../../ui/offsets";
import { PassagePicker } from "../../ui/PassagePicker";
import { adding, dropping, type Passage } from "../../ui/passages";
import { chosenSentences, type Cutting, isBlank, joining, splitting } from "./choice";
import { useLocale } from "./strings";
import type { Sheet } from "./types";

interface Props {
  sheet: Sheet;
  /** A person's own, if they have changed anything. */
  byHand?: Cutting;
  onChange: (cutting?: Cutting) => void;
}

/** A whole text, in which a person chooses passages, and joins and splits their sentences. */
export function SheetView({ sheet, byHand, onChange }: Props) {
  const { t, say } = useLocale();
  const [view, setView] = useState("passages");
  const cutting = byHand ?? sheet;
  const choose = (how: typeof adding) => (start: number, end: number) =>
    onChange({ sentences: cutting.sentences, passages: how(cutting.passages, [start, end]) });
  return (
    <div>
      <Group gap="xs">
        <SegmentedControl
          size="xs"
          value={view}
          onChange={setView}
          data={[
            { value: "passages", label: t("sheet.passages") },
            { value: "sentences", label: t("sheet.sentences") },
          ]}
        />
        {byHand && (
          <Button size="compact-xs" variant="subtle" onClick={() => onChange(undefined)}>
            {t("sheet.reset")}
          </Button>
        )}
      </Group>
      {view === "passages" ? (
        <PassagePicker
          text={sheet.text}
          passages={cutting.passages}
          sections={sheet.sections.map(({ start, name }) => ({ start, name: say(name) }))}
          replacements={sheet.replacements}
          unfold={t("sheet.before")}
          onAdd={choose(adding)}
          onDrop={choose(dropping)}
        />
      ) : (
        <Sentences text={sheet.text} cutting={cutting} onChange={onChange} />
      )}
    </div>
  );
}

function Sentences(props: { text: string; cutting: Cutting; onChange: Props["onChange"] }) {
  const { text, cutting, onChange } = props;
  const { t } = useLocale();
  const all = useMemo(() => characters(text), [text]);
  const spans = chosenSentences(text, cutting);
  const canJoin = (first: Passage, second?: Passage) => second && isBlank(all, first[1], second[0]);
  return (
    <>
      <Text size="sm" c="dimmed" my="xs">
        {t(spans.length ? "sheet.how" : "sheet.none")}
      </Text>
      <ol className="cut-sentences">
        {spans.map((span, at) => (
          <li key={span.join()}>
            <Divisible
              text={all.slice(...span).join("")}
              disabled={false}
              onSplit={(offset) => onChange(splitting(cutting, span[0] + offset))}
            />
            {canJoin(span, spans.at(at + 1)) && (
              <Button
                size="compact-xs"
                variant="subtle"
                leftSection={<IconArrowsJoin2 size={13} />}
                aria-label={t("sheet.joinAt", { first: at + 1, second: at + 2 })}
                // The second click of a double one would join the next two as well.
                onClick={({ detail }) =>
                  detail < 2 && onChange(joining(cutting, span, spans[at + 1]))
                }
              >
                {t("sheet.join")}
              </Button>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
