import { Button, Center, Container, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, Suspense } from "react";

import { ApiError } from "../api/errors";
import { useLocale } from "../i18n";
import { ErrorAlert } from "./ErrorAlert";

/** A query's data once it is there. A failed refresh leaves the earlier data in view. */
export function Loaded<T>(props: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  const { t } = useLocale();
  const { data, error, refetch } = props.query;
  const loader = (
    <Center p="xl">
      <Loader role="status" aria-label={t("common.loading")} />
    </Center>
  );
  if (data !== undefined) return <Suspense fallback={loader}>{props.children(data)}</Suspense>;
  if (!error) return loader;
  return (
    <Container size="sm" py="xl">
      <ErrorAlert error={error} />
      {error instanceof ApiError && error.isRefusal ? (
        <Button mt="sm" variant="default" component="a" href="/">
          {t("common.home")}
        </Button>
      ) : (
        <Button mt="sm" variant="default" onClick={() => void refetch()}>
          {t("common.retry")}
        </Button>
      )}
    </Container>
  );
}
