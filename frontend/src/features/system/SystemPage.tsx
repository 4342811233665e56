import { Alert, Container, Stack, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconPlugOff } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api, unwrap } from "../../api/client";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { Accounts } from "./Accounts";
import { FailedJobs } from "./FailedJobs";
import { Queues } from "./Queues";
import { useLocale } from "./strings";
import { Workers } from "./Workers";

export function SystemPage({ children }: { children: ReactNode }) {
  const { t } = useLocale();
  const system = useQuery({
    queryKey: ["system"],
    queryFn: () => unwrap(api.GET("/api/system/")),
    refetchInterval: 3000,
  });
  useDocumentTitle(t("common.pageTitle", { page: t("system.title") }));
  return (
    <Loaded query={system}>
      {({ workers, queues, failed }) => (
        <Container size="lg" py="lg">
          <Stack>
            <Title order={1} size="h3">
              {t("system.title")}
            </Title>
            <ErrorAlert error={system.error} />
            {!workers.some((worker) => worker.is_alive && !worker.queues.length) && (
              <Alert color="orange" icon={<IconPlugOff />} py="xs">
                {t("system.noScheduler")}
              </Alert>
            )}
            <Queues queues={queues} />
            <Workers workers={workers} />
            <FailedJobs jobs={failed} onRetry={() => system.refetch()} />
            <Accounts />
            {children}
          </Stack>
        </Container>
      )}
    </Loaded>
  );
}
