import { Button, Group, TextInput } from "@mantine/core";
import { useState } from "react";

import { useLocale } from "../i18n";
import { ErrorAlert } from "./ErrorAlert";
import { Form } from "./Form";

interface Props {
  name: string;
  /** What the button says. */
  deed: string;
  request: { isPending: boolean; error: Error | null };
  onConfirm: (typed: string) => void;
  onCancel: () => void;
}

/** The end of a dialog about what cannot be undone: it takes the project's name to go ahead. */
export function TypedConfirmation({ name, deed, request, onConfirm, onCancel }: Props) {
  const { t } = useLocale();
  const [typed, setTyped] = useState("");
  const isRight = typed.trim() === name.trim();
  return (
    <Form gap="sm" onSubmit={() => isRight && onConfirm(typed)}>
      <TextInput
        className="user-text"
        label={t("common.typeName", { name })}
        autoComplete="off"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <ErrorAlert error={request.error} />
      <Group justify="end" gap="xs">
        <Button variant="default" onClick={onCancel}>
          {t("common.cancel")}
        </Button>
        <Button type="submit" color="red.9" disabled={!isRight} loading={request.isPending}>
          {deed}
        </Button>
      </Group>
    </Form>
  );
}
