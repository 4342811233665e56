import { Modal } from "@mantine/core";
import type { ReactNode } from "react";

import { useLocale } from "../i18n";
import { type Keys, useKeys } from "./useKeys";

interface Props {
  title: string;
  size: number;
  /** The only shortcuts that work while it is open. */
  keys: Keys;
  onClose: () => void;
  children: ReactNode;
}

/** It opens without delay or animation, so that the very next key is its own. */
export function Dialog({ title, size, keys, onClose, children }: Props) {
  const { t } = useLocale();
  useKeys(keys, { isDialog: true });
  return (
    <div className="dialog">
      <Modal
        opened
        {...{ title, size, onClose }}
        yOffset={16}
        transitionProps={{ duration: 0 }}
        closeButtonProps={{ "aria-label": t("common.close") }}
      >
        {children}
      </Modal>
    </div>
  );
}
