import { Alert, Anchor, Divider, List, Stack, Text, Title } from "@mantine/core";

import { NoPredictionNotice } from "../features/editor/NoPredictionNotice";
import { ActionButton, ShortcutButton } from "../features/editor/ShortcutButton";
import { useDesk } from "../ui/desk";
import { FoldLevels } from "./FoldLevels";
import { NodePanel, type NodePanelProps } from "./NodePanel";
import { PinList } from "./PinList";
import { useLocale } from "./strings";
import type { ArticleWork } from "./types";

interface Props extends NodePanelProps {
  work: ArticleWork;
  obstacle?: string;
}

/** Beside the tree: what to look at next, and then the selection. */
export function TreePanel(props: Props) {
  const { work, tree, selection, commands, actions, obstacle } = props;
  const { t } = useLocale();
  const { showPalette } = useDesk();
  const { selected } = selection;
  const { doubts, openGaps } = commands;
  const isRated = tree.canReparse || tree.rated.some((each) => each.confidence !== undefined);
  const isNext =
    doubts.length > 0 &&
    props.cutting.caret === undefined &&
    (!selected || selected[0] === selected[1] || commands.isChecked);
  return (
    <>
      {obstacle && (
        <Alert color="orange" py="xs">
          {obstacle}
        </Alert>
      )}
      {selection.isLong && actions.openGap.run && (
        <ActionButton action={actions.openGap} repeats>
          {t("tree.nextOpenGap", { count: openGaps.length })}
        </ActionButton>
      )}
      {isRated && (
        <>
          <ActionButton
            action={actions.doubt}
            data-tour="doubt"
            isPrimary={isNext}
            size="xs"
            justify="space-between"
            repeats
          >
            {doubts.length ? t("tree.nextDoubt", { count: doubts.length }) : t("tree.noDoubts")}
          </ActionButton>
          <Divider />
        </>
      )}
      {selected ? (
        <NodePanel {...props} />
      ) : (
        <Help hasModel={tree.canReparse} isSegmented={tree.segments !== undefined} />
      )}
      <PinList tree={tree} pins={selected ? commands.pins : tree.pins} onPick={selection.select} />
      {!selected && <NoPredictionNotice work={work} />}
      {!selected && tree.isPredicted && !tree.canReparse && (
        <Text size="sm">
          {t(isRated ? "tree.imported" : "tree.importedBare", { source: work.prediction?.source })}
        </Text>
      )}
      <Stack gap={6} mt="auto">
        {tree.canReparse && !tree.isReparsing && (
          <Text size="sm">
            {t("tree.isManual")}{" "}
            <Anchor component="button" inherit onClick={() => tree.setReparsing(true)}>
              {t("actions.reparseOn")}
            </Anchor>
          </Text>
        )}
        <FoldLevels selection={selection} />
        <ShortcutButton
          keys="Ctrl+K"
          run={() => showPalette(true)}
          variant="subtle"
          color="gray"
          c="dimmed"
        >
          {t("tree.allActions")}
        </ShortcutButton>
      </Stack>
    </>
  );
}

const TIPS = {
  withModel: ["label", "group", "cut", "topic", "read"],
  byHand: ["cut", "group", "relate", "topic"],
} as const;

function Help({ hasModel, isSegmented }: { hasModel: boolean; isSegmented: boolean }) {
  const { t } = useLocale();
  const tips = TIPS[hasModel ? "withModel" : "byHand"].filter(
    (tip) => tip !== (isSegmented ? "topic" : "cut"),
  );
  return (
    <Stack gap="xs">
      <Title order={2} size="h5">
        {t("tree.help.title")}
      </Title>
      <List size="sm" spacing={6} c="dimmed">
        {tips.map((tip) => (
          <List.Item key={tip}>{t(`tree.help.${tip}`)}</List.Item>
        ))}
      </List>
    </Stack>
  );
}
