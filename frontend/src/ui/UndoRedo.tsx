import { ActionIcon } from "@mantine/core";
import { IconArrowBackUp, IconArrowForwardUp } from "@tabler/icons-react";

import { useLocale } from "../i18n";

export interface Undoable {
  undo: () => void;
  redo: () => void;
  canUndo: boolean;
  canRedo: boolean;
}

export function UndoRedo(props: Undoable) {
  const { t } = useLocale();
  return (["undo", "redo"] as const).map((action) => (
    <ActionIcon
      key={action}
      variant="default"
      size={30}
      aria-label={t(`common.${action}`)}
      title={t(`common.${action}`)}
      disabled={action === "undo" ? !props.canUndo : !props.canRedo}
      onClick={props[action]}
    >
      {action === "undo" ? <IconArrowBackUp size={16} /> : <IconArrowForwardUp size={16} />}
    </ActionIcon>
  ));
}
