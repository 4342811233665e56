import { api, byId, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Work } from "../../api/types";
import { startClock } from "./activeTime";
import { Saver } from "./saver";
import type { Save } from "./types";

// A Saver outlives its page, so that leaving an item does not interrupt its saving.
const savers = new Map<string, Saver>();
let ahead: { name: string; work: Work } | undefined;

window.addEventListener("beforeunload", (event) => {
  const unsaved = [...savers.values()].filter((saver) => saver.getState().status !== "saved");
  for (const saver of unsaved) void saver.flush();
  if (unsaved.length) event.preventDefault();
});

export const isReview = (work: Pick<Work, "basis">) => work.basis !== null;

export const pathOf = (id: number, review: boolean) => `/items/${id}${review ? "/review" : ""}`;

export const fetchWork = (id: number, review: boolean) =>
  unwrap(api.GET(review ? "/api/items/{id}/review/" : "/api/items/{id}/", byId(id)));

/** Fetch the next item now, so that it opens at once. */
export function loadAhead(id: number, user: number): void {
  fetchWork(id, false).then(
    (work) => (ahead = { name: `${user}.${id}`, work }),
    () => undefined, // it is fetched again when it is opened
  );
}

export interface Opened {
  work: Work;
  saver: Saver;
  /** It was loaded ahead, and may have changed since. */
  isAhead: boolean;
}

export async function openWork(id: number, user: number, review: boolean): Promise<Opened> {
  const name = `${user}.${id}${review ? ".review" : ""}`;
  const earlier = savers.get(name);
  // An item that the person has worked on comes fresh, with its latest revision.
  const early =
    ahead?.name === name && !ahead.work.revision && !earlier?.getState().labels && ahead.work;
  ahead = undefined;
  await earlier?.retire();
  const work = early || (await fetchWork(id, review));
  const { edition, source, title, basis } = work;
  const clock = startClock(pathOf(id, review));
  function send(save: Save) {
    const body = { ...save, seconds: work.seconds + clock() };
    return unwrap(
      basis === null
        ? api.POST("/api/items/{id}/revisions/", { ...byId(id), body: { ...body, edition } })
        : api.POST("/api/items/{id}/review/", { ...byId(id), body: { ...body, basis } }),
    );
  }
  const saver = new Saver({
    work,
    send,
    storage: localStorage,
    // Ids alone would repeat in another installation at the same address.
    prefix: `wenmai.draft.${JSON.stringify([name, source, title, edition])}`,
    // An approval that was left unsent was given for the answers as they were then.
    resubmits: !review,
  });
  savers.set(name, saver);
  return { work, saver, isAhead: Boolean(early) };
}

/** Open an item afresh, once its content has changed. */
export const reopen = (id: number) =>
  queryClient.resetQueries({ queryKey: ["work", id, "opened"] });

/** Fetch an open item's notes and standing again. The labels in the editor stay. */
export const refreshWork = (id: number) =>
  queryClient.invalidateQueries({ queryKey: ["work", id, "current"] });
