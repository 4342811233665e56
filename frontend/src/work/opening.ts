import { api, byId, unwrap } from "../api/client";
import { queryClient } from "../api/queries";
import type { Work } from "../api/types";
import { Saver } from "./saver";

// A Saver outlives its page, so that leaving an item does not interrupt its saving.
const savers = new Map<string, Saver>();
let ahead: { name: string; work: Work } | undefined;

window.addEventListener("beforeunload", (event) => {
  const unsaved = [...savers.values()].filter((saver) => saver.getState().status !== "saved");
  for (const saver of unsaved) void saver.flush();
  if (unsaved.length) event.preventDefault();
});

export const fetchWork = (id: number) => unwrap(api.GET("/api/items/{id}/", byId(id)));

/** Fetch the next item now, so that it opens at once. */
export function loadAhead(id: number, user: number): void {
  fetchWork(id).then(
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

export async function openWork(id: number, user: number): Promise<Opened> {
  const name = `${user}.${id}`;
  const earlier = savers.get(name);
  // An item that the person has worked on comes fresh, with its latest revision.
  const early =
    ahead?.name === name && !ahead.work.revision && !earlier?.getState().labels && ahead.work;
  ahead = undefined;
  await earlier?.retire();
  const work = early || (await fetchWork(id));
  const { edition, source, title } = work;
  const saver = new Saver({
    work,
    send: (save) =>
      unwrap(api.POST("/api/items/{id}/revisions/", { ...byId(id), body: { ...save, edition } })),
    storage: localStorage,
    // Ids alone would repeat in another installation at the same address.
    prefix: `wenmai.draft.${JSON.stringify([name, source, title, edition])}`,
  });
  savers.set(name, saver);
  return { work, saver, isAhead: Boolean(early) };
}

/** Open an item afresh, once its content has changed. */
export const reopen = (id: number) =>
  queryClient.resetQueries({ queryKey: ["work", id], exact: true });
