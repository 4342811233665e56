import { ActionIcon } from "@mantine/core";
import { IconArrowBackUp, IconArrowForwardUp } from "@tabler/icons-react";

import type { Work } from "../api/types";
import { useLocale } from "../i18n";
import type { Editing } from "./useEditing";

export function UndoRedo(props: Pick<Editing<Work>, "undo" | "redo" | "canUndo" | "canRedo">) {
  const { t } = useLocale();
  return (["undo", "redo"] as const).map((action) => (
    <ActionIcon
      key={action}
      variant="default"
      size={30}
      aria-label={t(`work.${action}`)}
      title={t(`work.${action}`)}
      disabled={action === "undo" ? !props.canUndo : !props.canRedo}
      onClick={props[action]}
    >
      {action === "undo" ? <IconArrowBackUp size={16} /> : <IconArrowForwardUp size={16} />}
    </ActionIcon>
  ));
}
