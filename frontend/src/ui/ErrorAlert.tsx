import { Alert } from "@mantine/core";
import { IconAlertCircle } from "@tabler/icons-react";

export function ErrorAlert({ error }: { error: { message: string } | null | undefined }) {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertCircle />} py="xs" className="user-text">
      {error.message}
    </Alert>
  );
}
