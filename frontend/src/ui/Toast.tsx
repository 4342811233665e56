import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";

const SLOT = "toasts";

/** The header's empty middle, where a toast covers nothing. It shows only the latest. */
export const ToastSlot = () => <div id={SLOT} className="toasts" aria-live="polite" />;

interface Props {
  /** A short sentence, and at most one compact button. */
  children: ReactNode;
  isWarning?: boolean;
  onFaded?: () => void;
}

/**
 * Passing news. Render it for as long as its cause holds: it fades by itself, unless pointed at.
 * A new `key` shows it afresh.
 */
export function Toast({ children, isWarning, onFaded }: Props) {
  const [hasFaded, setFaded] = useState(false);
  const slot = document.getElementById(SLOT);
  if (hasFaded || !slot) return null;
  function fade() {
    setFaded(true);
    onFaded?.();
  }
  return createPortal(
    <div
      className="header-toast user-text"
      data-warning={isWarning || undefined}
      onAnimationEnd={fade}
    >
      {children}
    </div>,
    slot,
  );
}
