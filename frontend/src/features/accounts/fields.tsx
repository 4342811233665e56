import { Paper, PasswordInput, Text, TextInput, Title } from "@mantine/core";
import type { ReactNode } from "react";

import { Form } from "../../ui/Form";
import { useLocale } from "./strings";

interface Field {
  value: string;
  onChange: (value: string) => void;
}

const REQUIRED = { required: true, withAsterisk: false };

export function NameField({ value, onChange }: Field) {
  const { t } = useLocale();
  return (
    <TextInput
      label={t("session.username")}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      autoComplete="username"
      autoFocus
      {...REQUIRED}
    />
  );
}

export function PasswordField(props: Field & { label: string; isNew?: boolean }) {
  const { t } = useLocale();
  return (
    <PasswordInput
      label={props.label}
      description={props.isNew && t("account.passwordRule")}
      value={props.value}
      onChange={(event) => props.onChange(event.target.value)}
      autoComplete={props.isNew ? "new-password" : "current-password"}
      visibilityToggleButtonProps={{ "aria-label": t("session.reveal") }}
      {...REQUIRED}
    />
  );
}

/** A form that stands alone on its page. */
export function AuthForm(props: {
  title: string;
  hint: string;
  onSubmit(): void;
  children: ReactNode;
}) {
  return (
    <Paper withBorder p="xl" maw={400} mx="auto" mt="12vh">
      <Form onSubmit={props.onSubmit}>
        <div className="user-text">
          <Title order={1} size="h3">
            {props.title}
          </Title>
          <Text c="dimmed" size="sm">
            {props.hint}
          </Text>
        </div>
        {props.children}
      </Form>
    </Paper>
  );
}
