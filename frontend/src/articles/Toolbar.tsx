import { ActionIcon, Group, Menu, Switch } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";

import type { ArticleWork } from "../api/types";
import { useLocale } from "../i18n";
import { UndoRedo } from "../work/UndoRedo";
import type { Editing } from "../work/useEditing";
import { useKeys } from "../work/useKeys";
import { savePicture } from "./tree/picture";
import type { Reading } from "./useReading";
import { useRelations } from "./useRelations";
import type { Tree } from "./useTree";

interface Props {
  work: ArticleWork;
  editing: Editing<ArticleWork>;
  tree: Tree;
  reading: Reading;
}

/** What concerns the whole tree. */
export function Toolbar({ work, editing, tree, reading }: Props) {
  const { t } = useLocale();
  const { nameOf } = useRelations();
  const save = () => savePicture(work.title, { article: work.content, nodes: tree.nodes, nameOf });
  const toggle = () => tree.setReparsing(!tree.isReparsing);
  useKeys({ m: tree.canReparse ? toggle : undefined, x: reading.toggleCompact });
  return (
    <Group gap={6} wrap="nowrap">
      <UndoRedo {...editing} />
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
          <ActionIcon variant="default" size={30} aria-label={t("tree.more")}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={reading.toggleCompact}>
            {t(reading.isCompact ? "tree.lengthen" : "tree.shorten")}
          </Menu.Item>
          <Menu.Item onClick={save}>{t("tree.saveSvg")}</Menu.Item>
          <Menu.Divider />
          <Menu.Item disabled={!tree.canReparse} onClick={tree.restore}>
            {t("work.restore")}
          </Menu.Item>
          <Menu.Item disabled={tree.isReparsing || !tree.nodes.length} onClick={tree.clear}>
            {t("tree.clear")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
