import { Alert, Button, Container } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";

import type { Work } from "../../api/types";
import { useUser } from "../../api/useUser";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { fetchWork, isReview, loadAhead, type Opened, openWork, reopen } from "./openItem";
import { ReadOnlyItem } from "./ReadOnlyItem";
import { awaitsPrediction } from "./saveStatus";
import { useLocale } from "./strings";
import { SaverContext } from "./useSaver";

// An open item is never fetched again behind the person's back, nor kept once they leave.
const ONCE = { staleTime: Infinity, gcTime: 0, structuralSharing: false };

interface Props {
  id: number;
  review: boolean;
  beside: (work: Work) => ReactNode;
}

/** Opens an item, in the editor of its kind. */
export function ItemEditor({ id, review, beside }: Props) {
  const user = useUser()?.id ?? 0;
  const opened = useQuery({
    queryKey: ["work", id, "opened", review],
    queryFn: () => openWork(id, user, review),
    ...ONCE,
  });
  return (
    <Loaded query={opened}>
      {(data) => (
        <div className="desk">
          <OpenItem key={`${id}.${data.work.edition}.${review}`} user={user} {...data} />
          {beside(data.work)}
        </div>
      )}
    </Loaded>
  );
}

function OpenItem({ work: first, saver, isAhead, user }: Opened & { user: number }) {
  const { t } = useLocale();
  const review = isReview(first);
  const isInConflict = useSyncExternalStore(
    saver.subscribe,
    () => saver.getState().status === "conflict",
  );
  // A prediction that arrives late replaces the labels only if nothing has been edited.
  const { data: work, refetch } = useQuery({
    queryKey: ["work", first.id, "current", first.edition, review],
    queryFn: async () => {
      const now = await fetchWork(first.id, review);
      return review ? { ...first, notes: now.notes } : now; // a review keeps to its answers
    },
    initialData: first,
    refetchInterval: ({ state }) => awaitsPrediction(state.data ?? first) && 2000,
    refetchOnMount: isAhead && "always",
    ...ONCE,
  });
  useEffect(() => {
    if (isInConflict) void refetch(); // the cause may be a new edition, or a review
  }, [isInConflict, refetch]);
  useEffect(() => {
    if (work.next_item !== null && !review) loadAhead(work.next_item, user);
  }, [work.next_item, review, user]);
  useDocumentTitle(t("common.pageTitle", { page: work.title }));
  const { Editor } = useKind(work.kind);

  if (work.edition !== first.edition) return <Outdated id={work.id} />;
  // One who has begun may finish, though someone else takes the item meanwhile.
  if (work.lock === "reviewed" || (work.lock && !saver.getState().labels))
    return <ReadOnlyItem work={work} />;
  return (
    <SaverContext value={saver}>
      <Editor work={work} />
    </SaverContext>
  );
}

function Outdated({ id }: { id: number }) {
  const { t } = useLocale();
  return (
    <Container size="sm" py="xl">
      <Alert color="orange">{t("work.outdated")}</Alert>
      <Button mt="sm" onClick={() => void reopen(id)}>
        {t("work.reopen")}
      </Button>
    </Container>
  );
}
