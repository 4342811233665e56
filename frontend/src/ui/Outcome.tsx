import { Alert, Group } from "@mantine/core";
import { IconAlertCircle, IconCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { useLocale } from "../i18n";

interface Props {
  children: ReactNode;
  isFailure?: boolean;
  /** What can be done about it, such as Undo. */
  action?: ReactNode;
  onClose?: () => void;
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

/** What came of something that was just done. Put it beside the button: it comes into view. */
export function Outcome({ children, isFailure, action, onClose }: Props) {
  const { t } = useLocale();
  return (
    <Alert
      ref={reveal}
      role={isFailure ? "alert" : "status"}
      color={isFailure ? "red" : undefined}
      icon={isFailure ? <IconAlertCircle /> : <IconCheck />}
      withCloseButton={Boolean(onClose)}
      closeButtonLabel={t("common.close")}
      onClose={onClose}
    >
      <Group gap="xs" justify="space-between">
        <div className="user-text">{children}</div>
        {action}
      </Group>
    </Alert>
  );
}
