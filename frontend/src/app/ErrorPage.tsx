import { Button, Stack, Text } from "@mantine/core";

import { useLocale } from "./strings";

export function ErrorPage({ reason }: { reason: "notFound" | "crashed" }) {
  const { t } = useLocale();
  return (
    <Stack align="center" p={80}>
      <Text size="lg">{t(`errors.${reason}`)}</Text>
      <Button component="a" href="/" variant="default">
        {t("menu.projects")}
      </Button>
    </Stack>
  );
}
