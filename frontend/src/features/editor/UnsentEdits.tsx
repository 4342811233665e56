import { Alert, Anchor, Group, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { useUser } from "../../api/useUser";
import { DraftButtons } from "./DraftButtons";
import { isAbandoned, readName } from "./drafts";
import { discardDraft, drafts, pathOf } from "./openItem";
import { useLocale } from "./strings";

/** This person's unsent drafts of any item, which they might otherwise never open again. */
export function UnsentEdits() {
  const { t } = useLocale();
  const user = useUser()?.id;
  const { data: unsent, refetch } = useQuery({
    queryKey: ["drafts", user],
    queryFn: () =>
      drafts.list().filter((one) => readName(one.name).user === user && isAbandoned(one)),
    refetchInterval: 3000,
    gcTime: 0,
  });
  if (!unsent?.length) return null;
  return (
    <Alert color="orange" py="xs">
      <Stack gap={6}>
        {t("drafts.waiting")}
        {unsent.map((draft) => {
          const { item, review } = readName(draft.name);
          const onDiscard = () => {
            discardDraft(draft);
            void refetch();
          };
          return (
            <Group key={draft.key} gap="sm">
              <Anchor component={Link} to={pathOf(item, review)} size="sm" flex={1} lang="zh">
                {draft.title}
              </Anchor>
              <DraftButtons {...{ draft, onDiscard }} />
            </Group>
          );
        })}
      </Stack>
    </Alert>
  );
}
