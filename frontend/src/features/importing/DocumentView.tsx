import { Alert, Badge, Group, Text, Title } from "@mantine/core";

import type { Kind } from "../../ui/kind";
import { chosenSentences, type Cutting } from "./choice";
import { Pieces } from "./Pieces";
import type { PreparedProps } from "./prepared";
import { SheetView } from "./SheetView";
import { useLocale } from "./strings";
import type { DocumentPreview } from "./types";

interface Props extends PreparedProps {
  document: DocumentPreview;
  kind: Kind;
}

export function DocumentView({ document, kind, prepared, change }: Props) {
  const { t, say } = useLocale();
  const { heading, lines, size, sheet, left_out, left_out_count } = document;
  const byHand = sheet ? prepared.choices[sheet.key] : undefined;
  // Once a person has chosen the passages, the reader's warnings no longer apply.
  const doubts = byHand ? [] : [document.note, ...document.warnings];
  const badges = [
    document.is_labelled && t("preview.labelled"),
    document.part && t(`preview.parts.${document.part}`),
    byHand && t("sheet.byHand"),
  ];
  function choose({ key, text }: NonNullable<typeof sheet>, cutting?: Cutting) {
    const choice = cutting && {
      passages: cutting.passages,
      sentences: cutting.sentences,
      chosen: chosenSentences(text, cutting),
    };
    change({ choices: { ...prepared.choices, [key]: choice } });
  }
  return (
    <article className="user-text">
      <Group gap="xs" mb={4}>
        <Title order={3} size="h5" lang={heading && "zh"} c={heading ? undefined : "dimmed"}>
          {heading || t("preview.untitled")}
        </Title>
        <Text size="xs" c="dimmed">
          {kind.t("count", { count: byHand ? byHand.chosen.length : size })}
        </Text>
        {badges.filter(Boolean).map((badge, at) => (
          <Badge key={at} variant="light" tt="none">
            {badge}
          </Badge>
        ))}
      </Group>
      {[...doubts, document.likeness].map(
        (doubt, at) =>
          doubt && (
            <Alert key={at} color="orange" py="xs" mb="xs">
              {say(doubt)}
            </Alert>
          ),
      )}
      {document.duplicate && !byHand && (
        <Alert color="gray" py="xs" mb="xs">
          {say(document.duplicate)}
        </Alert>
      )}
      {left_out_count > 0 && (
        <details>
          <summary>{t("leftOut.pieces", { count: left_out_count })}</summary>
          <Pieces pieces={left_out} />
          <More count={left_out_count - left_out.length} />
        </details>
      )}
      {sheet ? (
        <SheetView
          key={sheet.passages.join()}
          sheet={sheet}
          byHand={byHand}
          onChange={(cutting) => choose(sheet, cutting)}
        />
      ) : (
        <>
          <ol lang="zh">
            {lines.map((line, number) => (
              <li key={number}>{line}</li>
            ))}
          </ol>
          <More count={size - lines.length} />
        </>
      )}
    </article>
  );
}

export function More({ count }: { count: number }) {
  const { t } = useLocale();
  return (
    count > 0 && (
      <Text size="xs" c="dimmed">
        {t("preview.moreLines", { more: count })}
      </Text>
    )
  );
}
