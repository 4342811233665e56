import { Button, Title } from "@mantine/core";
import { useDocumentTitle, useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { Link, useSearchParams } from "react-router";

import { queryClient } from "../../api/queries";
import type { Work } from "../../api/types";
import { useFreshScheme } from "../../api/useScheme";
import { useUser } from "../../api/useUser";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { Desk } from "./Desk";
import { DraftOffers } from "./DraftOffers";
import { ItemHeading } from "./ItemHeading";
import { isNotFound, isReview, loadAhead, type Opened, openWork, reopen } from "./openItem";
import { ReadOnlyItem } from "./ReadOnlyItem";
import { Notice, SaveNotice } from "./SaveNotice";
import { allowsDrafts } from "./saverStates";
import { awaitsPrediction } from "./saveStatus";
import { useLocale } from "./strings";
import { SaverContext, useSaver } from "./useSaver";

// An item is opened once for each visit. From then on, its Saver knows how it stands.
const ONCE = { staleTime: Infinity, gcTime: 0, structuralSharing: false };
const CHECK_MS = 15_000;
const PREDICTION_MS = 2000;

interface Props {
  id: number;
  review: boolean;
  beside: ReactNode;
}

/** Opens an item, in the editor of its kind. */
export function ItemEditor({ id, review, beside }: Props) {
  const user = useUser()?.id ?? 0;
  const [search] = useSearchParams();
  const comesToRead = search.get("pane") === "talk"; // from the inbox
  const opened = useQuery({
    queryKey: ["work", id, "opened", review],
    queryFn: () => openWork(id, user, review, comesToRead),
    ...ONCE,
  });
  return (
    <Loaded query={opened}>
      {(data) => (
        <SaverContext value={data.saver}>
          <Desk key={opened.dataUpdatedAt}>
            <OpenItem user={user} {...data} />
            <UnlessGone>{beside}</UnlessGone>
          </Desk>
        </SaverContext>
      )}
    </Loaded>
  );
}

function OpenItem({ saver, isAhead, user }: Opened & { user: number }) {
  const { t } = useLocale();
  const state = useSyncExternalStore(saver.subscribe, saver.getState);
  const { work } = state;
  const review = isReview(work);
  // Another device, a reviewer or the model may change the item at any time.
  useQuery({
    queryKey: ["work", work.id, "current", work.edition, review],
    queryFn: () => saver.check().then(() => null),
    initialData: null,
    refetchInterval: awaitsPrediction(work) ? PREDICTION_MS : CHECK_MS,
    refetchOnMount: isAhead && "always",
    refetchOnWindowFocus: "always",
    ...ONCE,
  });
  useWindowEvent("focus", () => void saver.check());
  useEffect(
    () =>
      queryClient.getMutationCache().subscribe((event) => {
        if (event.type === "updated" && isNotFound(event.mutation.state.error)) void saver.check();
      }),
    [saver],
  );
  useEffect(() => {
    if (work.next_item !== null && !review) loadAhead(work.next_item, user);
  }, [work.next_item, review, user]);
  useDocumentTitle(t("common.pageTitle", { page: work.title }));
  const { Editor } = useKind(work.kind);

  // Labels that were only added or reworded leave the editor's own valid.
  useFreshScheme(work.project, state.isRelabelled ? undefined : work.scheme_digest);

  if (state.isGone) return <Gone work={work} />;
  if (state.isOutdated) return <Outdated work={work} text={t("work.outdated")} canReopen />;
  if (state.isRelabelled) {
    const canReopen = ["saved", "closed"].includes(state.status);
    return <Outdated {...{ work, canReopen }} text={t("work.relabelled")} />;
  }
  const hasBegun = allowsDrafts(work.lock) && (state.labels || state.revision > 0);
  if (state.status === "closed" || (work.lock && !hasBegun))
    return <ReadOnlyItem work={work} reason={state.reason} />;
  return <Editor work={work} />;
}

function UnlessGone({ children }: { children: ReactNode }) {
  const saver = useSaver();
  return useSyncExternalStore(saver.subscribe, () => saver.getState().isGone) ? null : children;
}

function Gone({ work }: { work: Work }) {
  const { t } = useLocale();
  return (
    <div className="editor">
      <Title order={1} size="h5" px="md" py="sm" bg="white" lang="zh">
        {work.title}
      </Title>
      <Notice color="orange" text={t("work.gone")}>
        <Button size="xs" component={Link} to="/">
          {t("common.home")}
        </Button>
      </Notice>
      <DraftOffers />
    </div>
  );
}

function Outdated({ work, text, canReopen }: { work: Work; text: string; canReopen: boolean }) {
  const { t } = useLocale();
  const saver = useSaver();
  return (
    <div className="editor">
      <div className="item-bar">
        <ItemHeading work={work} />
      </div>
      <Notice text={text}>
        <Button size="xs" disabled={!canReopen} onClick={() => void reopen(work.id)}>
          {t("work.reopen")}
        </Button>
      </Notice>
      <SaveNotice onResolve={(keep) => saver.resolve(keep)} />
      <DraftOffers />
    </div>
  );
}
