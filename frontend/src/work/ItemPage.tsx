import "./work.css";

import { Alert, Button, Container } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import { useParams } from "react-router";

import type { ArticleWork, JudgmentWork } from "../api/types";
import { ArticleEditor } from "../articles/ArticleEditor";
import { relationsQuery } from "../articles/useRelations";
import { useLocale } from "../i18n";
import { JudgmentEditor } from "../judgments/JudgmentEditor";
import { useUser } from "../session/useUser";
import { Loaded } from "../shell/Loaded";
import { fetchWork, loadAhead, type Opened, openWork, reopen } from "./opening";

// An open item is never fetched again behind the person's back, nor kept once they leave.
const ONCE = { staleTime: Infinity, gcTime: 0, structuralSharing: false };

export function ItemPage() {
  const id = Number(useParams().id);
  const user = useUser()?.id ?? 0;
  const opened = useQuery({ queryKey: ["work", id], queryFn: () => openWork(id, user), ...ONCE });
  return (
    <Loaded query={opened}>
      {(data) => <OpenItem key={`${id}.${data.work.edition}`} user={user} {...data} />}
    </Loaded>
  );
}

function OpenItem({ work: first, saver, isAhead, user }: Opened & { user: number }) {
  const { t } = useLocale();
  const isInConflict = useSyncExternalStore(
    saver.subscribe,
    () => saver.getState().status === "conflict",
  );
  // A prediction that arrives late replaces the labels only if nothing has been edited.
  const { data: work, refetch } = useQuery({
    queryKey: ["work", first.id, first.edition],
    queryFn: () => fetchWork(first.id),
    initialData: first,
    refetchInterval: ({ state }) => !state.data?.prediction && !first.imported && 2000,
    refetchOnMount: isAhead && "always",
    ...ONCE,
  });
  useEffect(() => {
    if (isInConflict) void refetch(); // the cause may be a new edition
  }, [isInConflict, refetch]);
  useEffect(() => {
    if (work.next_item !== null) loadAhead(work.next_item, user);
  }, [work.next_item, user]);
  useDocumentTitle(t("common.pageTitle", { page: work.title }));
  // The tree editor opens only with all that it needs, since the connection may drop at any time.
  const relations = useQuery({ ...relationsQuery, enabled: work.kind === "articles" });

  if (work.edition !== first.edition) return <Outdated id={work.id} />;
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
