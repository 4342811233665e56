import { api, byId, unwrap } from "../api/client";
import type { Work } from "../api/types";
import { Saver } from "./saver";

// A Saver outlives its page, so that leaving an item does not interrupt its saving.
const savers = new Map<string, Saver>();

window.addEventListener("beforeunload", (event) => {
  const unsaved = [...savers.values()].filter((saver) => saver.getState().status !== "saved");
  for (const saver of unsaved) void saver.flush();
  if (unsaved.length) event.preventDefault();
});

export const fetchWork = (id: number) => unwrap(api.GET("/api/items/{id}/", byId(id)));

export async function openWork(id: number, user: number): Promise<{ work: Work; saver: Saver }> {
  const name = `${user}.${id}`;
  await savers.get(name)?.retire();
  const work = await fetchWork(id);
  const saver = new Saver({
    work,
    send: (body) => unwrap(api.POST("/api/items/{id}/revisions/", { ...byId(id), body })),
    storage: localStorage,
    // Ids alone would repeat in another installation at the same address.
    prefix: `wenmai.draft.${JSON.stringify([name, work.source, work.title])}`,
  });
  savers.set(name, saver);
  return { work, saver };
}
