import { Alert, Button, CopyButton, Group, TextInput } from "@mantine/core";

import { useLocale } from "../i18n";

/** A link or token that the server will not show again. */
export function OneTimeSecret({
  label,
  hint,
  value,
}: {
  label: string;
  hint: string;
  value: string;
}) {
  const { t } = useLocale();
  return (
    <Alert py="xs">
      <Group align="end" gap="xs">
        <TextInput
          {...{ label, value }}
          description={hint}
          flex={1}
          readOnly
          onFocus={(event) => event.target.select()}
        />
        {/* A page served over plain HTTP has no clipboard. */}
        {isSecureContext && (
          <CopyButton value={value}>
            {({ copied, copy }) => (
              <Button onClick={copy}>{t(copied ? "common.copied" : "common.copy")}</Button>
            )}
          </CopyButton>
        )}
      </Group>
    </Alert>
  );
}
