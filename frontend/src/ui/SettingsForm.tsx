import { Button, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

import type { useSettings } from "../api/useSettings";
import { useLocale } from "../i18n";
import { ErrorAlert } from "./ErrorAlert";
import { Form } from "./Form";

interface Props {
  settings: ReturnType<typeof useSettings>;
  children: ReactNode;
}

export function SettingsForm({ settings, children }: Props) {
  const { t } = useLocale();
  return (
    <Form onSubmit={settings.save}>
      {children}
      <ErrorAlert error={settings.error} />
      <Group>
        <Button type="submit" loading={settings.isSaving}>
          {t("common.save")}
        </Button>
        <Text size="sm" role="status">
          {settings.isSaved && t("common.saved")}
        </Text>
      </Group>
    </Form>
  );
}
