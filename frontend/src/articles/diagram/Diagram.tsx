import "./diagram.css";

import { ActionIcon, Button, Group, Text } from "@mantine/core";
import { IconDownload, IconZoomIn, IconZoomOut } from "@tabler/icons-react";
import { useState } from "react";

import { percent } from "../../ui/percent";
import type { Leaf } from "../tree/leaves";
import { cover, pieces, show } from "../tree/spans";
import type { Article, Node, Span } from "../types";
import { useRelations } from "../useRelations";
import { Canvas, type Picking } from "./Canvas";
import { layoutOf, Picture } from "./Picture";
import { useLocale } from "./strings";
import { saveSvg } from "./svg";

const ZOOMS = [0.25, 0.35, 0.5, 0.65, 0.8, 1, 1.25, 1.5];

interface Props extends Picking {
  /** For a saved file. */
  name: string;
  article: Article;
  leaves: Leaf[];
  nodes: Node[];
  /** Each a leaf or a folded node. They may cover only a part of the article. */
  rows: Span[];
  isCompact?: boolean;
}

/** The tree as the classic RST diagram. */
export function Diagram({ name, article, leaves, nodes, rows, isCompact, ...picking }: Props) {
  const { t } = useLocale();
  const { nameOf, relationOf } = useRelations();
  const [zoom, setZoom] = useState(1);
  const subject = {
    ...{ title: article.title, leaves, nodes, rows, nameOf },
    colourOf: (relation: string) => relationOf(relation)?.colour,
  };
  const part = cover(rows);
  const isWhole = rows.length === leaves.length;

  const zoomButton = (label: string, Icon: typeof IconZoomIn, by: number) => {
    const next: number | undefined = ZOOMS[ZOOMS.indexOf(zoom) + by];
    return (
      <ActionIcon
        variant="default"
        size={30}
        aria-label={label}
        title={label}
        disabled={!next}
        onClick={() => setZoom(next)}
      >
        <Icon size={16} />
      </ActionIcon>
    );
  };
  const saveButton = (label: string, file: string, saved: () => Span[]) => (
    <Button
      variant="default"
      size="xs"
      flex="none"
      leftSection={<IconDownload size={14} />}
      onClick={() => saveSvg(file, <Picture {...subject} rows={saved()} />)}
    >
      {label}
    </Button>
  );
  return (
    <div className="diagram">
      <Group gap={6} wrap="nowrap" className="diagram-bar">
        {zoomButton(t("diagram.zoomOut"), IconZoomOut, -1)}
        <Text size="xs" w={36} ta="center" flex="none">
          {percent(zoom)}
        </Text>
        {zoomButton(t("diagram.zoomIn"), IconZoomIn, 1)}
        <Text size="xs" c="dimmed" px="xs" flex={1} lineClamp={2}>
          {t("diagram.legend")}
        </Text>
        {!isWhole && saveButton(t("diagram.saveShown"), `${name} RST ${show(part)}`, () => rows)}
        {saveButton(t(isWhole ? "diagram.save" : "diagram.saveWhole"), `${name} RST`, () =>
          pieces([], [1, leaves.length]),
        )}
      </Group>
      <Canvas {...{ subject, zoom }} layout={layoutOf(subject, Boolean(isCompact))} {...picking} />
    </div>
  );
}
