import { Alert } from "@mantine/core";

import { useLocale } from "./strings";

/** As a query's `refetchInterval`. */
export const whilePending = ({ state }: { state: { data?: { pending: number } } }) =>
  state.data?.pending ? 3000 : false;

export function Pending({ count }: { count: number }) {
  const { t } = useLocale();
  return (
    count > 0 && (
      <Alert color="orange" py="xs">
        {t("cases.pending", { count })}
      </Alert>
    )
  );
}
