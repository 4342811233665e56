import { useMutation } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import { useNavigate } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import type { Work } from "../../api/types";
import { keyGuard } from "../../ui/useKeys";
import { awaitSaver, isReview, pathOf } from "./openItem";
import type { Saver } from "./saver";
import { describe } from "./saveStatus";
import { useOutage } from "./useOutage";

export const NOTHING_LEFT = "nothing left";

/** The least time in which anyone reads an item. */
const GLANCE_MS = 700;
const TIMEOUT_MS = 15_000;

interface Destination {
  path: string;
  state?: string;
}

/** The next item of a queue, or else the project's page. */
async function take(project: number, review: boolean): Promise<Destination> {
  const request = { ...byId(project), body: { review }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const { item } = await unwrap(api.POST("/api/projects/{id}/next/", request));
  return item
    ? { path: pathOf(item, review) }
    : { path: `/projects/${project}`, state: NOTHING_LEFT };
}

export function useNext(project: number) {
  const navigate = useNavigate();
  const taking = useMutation({ mutationFn: (review: boolean) => take(project, review) });
  return {
    error: useOutage(taking),
    isPending: taking.isPending,
    next: ({ review }: { review: boolean }) =>
      taking.mutate(review, { onSuccess: ({ path, state }) => void navigate(path, { state }) }),
  };
}

type Way = "submitted" | "next" | "skip";

/** Where a way out leads. Nowhere, if the page has something to say about the work first. */
async function leadsTo(way: Way, work: Work, saver: Saver): Promise<Destination | undefined> {
  const before = saver.getState();
  await awaitSaver(saver, way === "submitted" ? TIMEOUT_MS : undefined);
  const now = saver.getState();
  const isStuck = ["conflict", "refused", "closed"].includes(now.status);
  if ((isStuck && now.status !== before.status) || (now.unsubmitted && !before.unsubmitted)) return;
  if (way === "submitted" && describe(now, work) !== "submitted") return;
  if (way === "skip" && isReview(work)) {
    // A review holds no lease, so skipping one just opens another.
    return { path: work.next_item ? pathOf(work.next_item, true) : `/projects/${work.project}` };
  }
  if (way === "skip" && now.submittedRevision === null) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    await unwrap(api.POST("/api/items/{id}/skip/", { ...byId(work.id), signal }));
  }
  return take(work.project, isReview(work));
}

export type ItemNavigation = ReturnType<typeof useItemNavigation>;

/** The ways out of an item. No key that is pressed on the way acts on this item or on the next. */
export function useItemNavigation(work: Work, saver: Saver) {
  const navigate = useNavigate();
  const leaving = useMutation({ mutationFn: (way: Way) => leadsTo(way, work, saver) });
  const release = () => keyGuard.release(performance.now());
  useLayoutEffect(() => {
    release();
    keyGuard.show(performance.now(), GLANCE_MS);
    return release;
  }, []);

  function leave(way: Way, first?: () => void) {
    if (keyGuard.isHeld(performance.now())) return;
    first?.();
    keyGuard.hold();
    leaving.mutate(way, {
      onSettled(to) {
        if (!to || to.path === location.pathname) release();
        else void navigate(to.path, { state: to.state });
      },
    });
  }
  return {
    error: useOutage(leaving),
    isLeaving: leaving.isPending,
    next: () => leave("next"),
    skip: () => leave("skip"),
    after: (submit: () => void) => () => {
      if (describe(saver.getState(), work) === "submitted") leave("submitted");
      else if (work.is_practice)
        submit(); // and stay, for the feedback
      else leave("submitted", submit);
    },
  };
}
