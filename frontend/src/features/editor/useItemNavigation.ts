import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import type { Work } from "../../api/types";
import { isReview, pathOf } from "./openItem";
import type { Saver } from "./saver";
import { describe } from "./saveStatus";

export const NOTHING_LEFT = "nothing left";

/** Opens the next item of a queue, or else the project's page. */
export function useNext(project: number) {
  const navigate = useNavigate();
  const taking = useMutation({
    mutationFn: (body: { review: boolean }) =>
      unwrap(api.POST("/api/projects/{id}/next/", { ...byId(project), body })),
  });
  return (body: { review: boolean }) =>
    taking.mutate(body, {
      onSettled(found) {
        if (found?.item) void navigate(pathOf(found.item, body.review));
        else void navigate(`/projects/${project}`, { state: found && NOTHING_LEFT });
      },
    });
}

export type ItemNavigation = ReturnType<typeof useItemNavigation>;

/** The ways out of an item. If its work cannot be saved, the page stays to say why. */
export function useItemNavigation(work: Work, saver: Saver) {
  const navigate = useNavigate();
  const next = useNext(work.project);
  const review = isReview(work);
  const leaving = useMutation({
    async mutationFn(skips: boolean) {
      await saver.flush();
      const isSaved = saver.getState().status === "saved";
      if (isSaved && skips) await unwrap(api.POST("/api/items/{id}/skip/", byId(work.id)));
      return isSaved;
    },
  });
  function leave({ skips = false, then = () => next({ review }) } = {}) {
    if (!leaving.isPending) leaving.mutate(skips, { onSuccess: (isSaved) => isSaved && then() });
  }
  // A review holds no lease, so passing over one is only a matter of opening another.
  const following = work.next_item ? pathOf(work.next_item, true) : `/projects/${work.project}`;
  return {
    error: leaving.error,
    next: () => leave(),
    skip: () => leave(review ? { then: () => void navigate(following) } : { skips: true }),
    after: (submit: () => void) => () => {
      if (describe(saver.getState(), work) !== "submitted") submit();
      leave();
    },
  };
}
