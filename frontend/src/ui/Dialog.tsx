import { Modal } from "@mantine/core";
import { type MouseEvent, type ReactNode, useRef } from "react";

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
  // Ignore the second half of the double click that opened it.
  const wasClicked = useRef(false);
  function guard(event: MouseEvent) {
    wasClicked.current ||= event.detail < 2;
    if (!wasClicked.current) event.stopPropagation();
  }
  return (
    <div className="dialog" onClickCapture={guard}>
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
