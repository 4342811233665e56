import { ActionIcon, Group, Menu, Switch } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";

import type { Editing } from "../features/editor/useEditing";
import { useKeys } from "../ui/useKeys";
import { useLocale } from "./strings";
import { savePicture } from "./tree/svgExport";
import type { ArticleWork } from "./types";
import { useRelations } from "./useRelations";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

interface Props {
  work: ArticleWork;
  editing: Editing<ArticleWork>;
  tree: Tree;
  selection: TreeSelection;
}

/** What concerns the whole tree. */
export function Toolbar({ work, tree, selection }: Props) {
  const { t } = useLocale();
  const { nameOf } = useRelations();
  const save = () =>
    savePicture(work.title, {
      article: work.content,
      leaves: tree.leaves,
      nodes: tree.nodes,
      within: selection.focus,
      nameOf,
    });
  const toggle = () => tree.setReparsing(!tree.isReparsing);
  useKeys({ m: tree.canReparse ? toggle : undefined, x: selection.toggleCompact });
  return (
    <Group gap={6} wrap="nowrap">
      <div data-tour="pin" style={{ marginInline: "auto" }}>
        <Switch
          label={t("tree.reparse")}
          checked={tree.isReparsing}
          disabled={!tree.canReparse}
          onChange={toggle}
        />
      </div>
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label={t("article.views.tree")}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={selection.toggleCompact}>
            {t(selection.isCompact ? "tree.lengthen" : "tree.shorten")}
          </Menu.Item>
          <Menu.Item onClick={save}>{t("tree.saveSvg")}</Menu.Item>
          <Menu.Divider />
          <Menu.Item disabled={!tree.isPredicted} onClick={tree.restore}>
            {t("common.usePrediction")}
          </Menu.Item>
          <Menu.Item disabled={tree.isReparsing || !tree.nodes.length} onClick={tree.clear}>
            {t("tree.clear")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
