import "./work.css";

import { Alert, Button, Container } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import { useParams } from "react-router";

import type { ArticleWork, JudgmentWork } from "../api/types";
import { ArticleEditor } from "../articles/ArticleEditor";
import { relationsQuery } from "../articles/useRelations";
import { GuidelinePane } from "../guideline/Guideline";
import { useLocale } from "../i18n";
import { JudgmentEditor } from "../judgments/JudgmentEditor";
import { useUser } from "../session/useUser";
import { Loaded } from "../shell/Loaded";
import { Locked } from "./Locked";
import { fetchWork, isReview, loadAhead, type Opened, openWork, reopen } from "./opening";
import { awaitsPrediction } from "./status";

// An open item is never fetched again behind the person's back, nor kept once they leave.
const ONCE = { staleTime: Infinity, gcTime: 0, structuralSharing: false };

export function ItemPage({ isReview: review = false }: { isReview?: boolean }) {
  const id = Number(useParams().id);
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
          <GuidelinePane project={data.work.project} />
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
  // The tree editor opens only with all that it needs, since the connection may drop at any time.
  const relations = useQuery({ ...relationsQuery, enabled: work.kind === "articles" });

  if (work.edition !== first.edition) return <Outdated id={work.id} />;
  // One who has begun may finish, though someone else takes the item meanwhile.
  if (work.lock === "reviewed" || (work.lock && !saver.getState().labels))
    return <Locked work={work} />;
  if (work.kind === "judgments")
    return <JudgmentEditor work={work as JudgmentWork} saver={saver} />;
  return (
    <Loaded query={relations}>
      {() => <ArticleEditor work={work as ArticleWork} saver={saver} />}
    </Loaded>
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
