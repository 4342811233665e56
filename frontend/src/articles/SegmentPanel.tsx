import { SimpleGrid, Text } from "@mantine/core";

import { ShortcutButton } from "../features/editor/ShortcutButton";
import { slice } from "../ui/offsets";
import { useLocale } from "./strings";
import { MAX_SEGMENTS } from "./tree/segmenting";
import type { Commands } from "./useCommands";
import type { Cutting } from "./useCutting";

const CONTEXT = 8; // characters on each side of a cut

/** Cutting the selected segment, and merging it with a neighbour. */
export function SegmentPanel(props: { text: string; commands: Commands; cutting: Cutting }) {
  const { text, commands, cutting } = props;
  const { t } = useLocale();
  const { caret } = cutting;
  const isCutting = caret !== undefined;
  return (
    <>
      <ShortcutButton
        keys={isCutting ? "Enter" : "S"}
        run={isCutting ? cutting.finish : cutting.start}
        isPrimary={isCutting}
      >
        {t(isCutting ? "segments.cutHere" : "segments.cut")}
      </ShortcutButton>
      {isCutting ? (
        <>
          <Text size="sm" ta="center" className="user-text" lang="zh" aria-live="polite">
            {slice(text, Math.max(caret - CONTEXT, 0), caret)} │{" "}
            {slice(text, caret, caret + CONTEXT)}
          </Text>
          <Text size="sm" c="dimmed">
            {t("segments.aiming")}
          </Text>
        </>
      ) : (
        <SimpleGrid cols={2} spacing={6}>
          <ShortcutButton keys="⇧E" run={commands.merge(-1)}>
            {t("segments.mergeUp")}
          </ShortcutButton>
          <ShortcutButton keys="E" run={commands.merge(1)}>
            {t("segments.mergeDown")}
          </ShortcutButton>
        </SimpleGrid>
      )}
      {cutting.isFull && <Text size="sm">{t("segments.full", { limit: MAX_SEGMENTS })}</Text>}
    </>
  );
}
