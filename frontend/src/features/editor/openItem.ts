import { api, byId, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import { queryClient, sessionQuery } from "../../api/queries";
import type { Work } from "../../api/types";
import { freshenScheme } from "../../api/useScheme";
import { startClock } from "./activeTime";
import { Drafts, nameOf, type StoredDraft } from "./drafts";
import { Saver } from "./saver";
import { isSending } from "./saverStates";
import { t } from "./strings";
import { joinTabs } from "./tabs";
import type { Save } from "./types";

/** How long leaving or reopening an item waits for its save, which goes on in any case. */
const PATIENCE_MS = 2000;

export const drafts = new Drafts(localStorage);
// A Saver outlives its page, so that leaving an item does not interrupt its saving.
const savers = new Map<string, Saver>();
let ahead: { name: string; work: Work } | undefined;

const announce = joinTabs((name, revision) => savers.get(name)?.hear(revision));

const flushAll = () => savers.forEach((saver) => void saver.flush());
window.addEventListener("online", flushAll);
window.addEventListener("beforeunload", (event) => {
  flushAll();
  // A draft that waits for its author's choice is as safe after leaving as before.
  const isBusy = [...savers.values()].some((saver) => isSending(saver.getState().status));
  if (isBusy || drafts.hasUnstored) event.preventDefault();
});

export const isReview = (work: Pick<Work, "basis">) => work.basis !== null;

export const pathOf = (id: number, review: boolean) => `/items/${id}${review ? "/review" : ""}`;

/** To someone outside a project, its texts do not exist. */
export const isNotFound = (error: unknown) => error instanceof ApiError && error.status === 404;

/** A peek takes no slot of the item, and renews none. */
function fetchWork(
  id: number,
  review: boolean,
  { peek = false, signal = null as AbortSignal | null } = {},
) {
  return unwrap(
    review
      ? api.GET("/api/items/{id}/review/", { ...byId(id), signal })
      : api.GET("/api/items/{id}/", {
          params: { path: { id }, query: peek ? { peek } : {} },
          signal,
        }),
  ).catch((error: unknown) => {
    throw isNotFound(error) ? new ApiError(t("work.gone"), 404) : error;
  });
}

/** Wait until the saver knows how the item stands, or until patience runs out. */
export function awaitSaver(saver: Saver, patience = PATIENCE_MS): Promise<unknown> {
  const known = saver.flush().then(async () => {
    if (saver.getState().status === "checking") await saver.check();
  });
  return Promise.race([known, new Promise((resolve) => setTimeout(resolve, patience))]);
}

/** Fetch the next item now, so that it opens at once. */
export function loadAhead(id: number, user: number): void {
  fetchWork(id, false, { peek: true }).then(
    (work) => (ahead = { name: nameOf(user, id, false), work }),
    () => undefined, // it is fetched again when it is opened
  );
}

/** Throws if someone else has logged in since, in any tab: the work would be saved as theirs. */
function watchLogin(user: number): () => Promise<void> {
  let cookies: string | undefined = document.cookie; // logging in changes the CSRF token
  return async () => {
    const now = document.cookie;
    if (now === cookies) return;
    const session = await queryClient.fetchQuery({ ...sessionQuery, retry: false, staleTime: 0 });
    cookies = session.user?.id === user ? now : undefined;
    if (cookies === undefined) throw new ApiError(t("work.loggedOut"), 401);
  };
}

/** What a person is reading does not change under them, unless they saved it or it closed. */
function steady(before: Work, now: Work): Work {
  const { prediction, labels, suggestions, answers, basis, status } = before;
  const isSame = (["edition", "scheme_version", "revision", "lock"] as const).every(
    (key) => now[key] === before[key],
  );
  return {
    ...now,
    ...(isSame && (prediction || isReview(before)) && { prediction, labels, suggestions }),
    ...(isReview(before) && { answers, basis, status }),
  };
}

function startSaver(work: Work, user: number, isAhead: boolean): Saver {
  const { id, edition, basis } = work;
  const review = isReview(work);
  const name = nameOf(user, id, review);
  const clock = startClock(pathOf(id, review));
  const requireLogin = watchLogin(user);
  let seen = work;
  let peek = !isAhead; // the server has yet to learn that an item loaded ahead is open
  return new Saver({
    name,
    work,
    drafts,
    async send(save: Save, signal) {
      await requireLogin();
      const body = { ...save, edition, seconds: work.seconds + clock() };
      return unwrap(
        basis === null
          ? api.POST("/api/items/{id}/revisions/", { ...byId(id), body, signal })
          : api.POST("/api/items/{id}/review/", { ...byId(id), body: { ...body, basis }, signal }),
      );
    },
    async look(signal) {
      await requireLogin();
      const now = await fetchWork(id, review, { peek, signal });
      peek = true;
      return (seen = steady(seen, now));
    },
    announce: (revision) => announce(name, revision),
    // An approval that was left unsent was given for the answers as they were then.
    resubmits: !review,
  });
}

export interface Opened {
  saver: Saver;
  /** It was loaded ahead, and may have changed since. */
  isAhead: boolean;
}

/** With `peek`, the person takes no slot until they save. */
export async function openWork(
  id: number,
  user: number,
  review: boolean,
  peek: boolean,
): Promise<Opened> {
  const name = nameOf(user, id, review);
  const earlier = savers.get(name);
  // An item that the person has worked on comes fresh, with its latest revision.
  const early = !peek && ahead?.name === name && !ahead.work.revision && !earlier && ahead.work;
  ahead = undefined;
  if (earlier) await awaitSaver(earlier);
  const revision = earlier?.getState().revision;
  let work = early || (await fetchWork(id, review, { peek }));
  if (earlier?.getState().revision !== revision) work = await fetchWork(id, review, { peek });
  // An editor opens with all that it needs, since the connection may drop at any time.
  await freshenScheme(work.project, work.scheme_digest);
  savers.get(name)?.stop();
  const saver = startSaver(work, user, Boolean(early));
  savers.set(name, saver);
  return { saver, isAhead: Boolean(early) };
}

/** Give up a draft of an item that is not open. A saver would otherwise go on sending it. */
export function discardDraft(draft: StoredDraft): void {
  const saver = savers.get(draft.name);
  if (!saver?.drafts.owns(draft)) return drafts.discard(draft);
  saver.stop();
  savers.delete(draft.name);
  drafts.remove(draft.key);
}

/** Open an item afresh, once its content has changed. */
export const reopen = (id: number) =>
  queryClient.resetQueries({ queryKey: ["work", id, "opened"] });

/** Fetch an open item's notes and standing again. */
export const refreshWork = (id: number) =>
  queryClient.invalidateQueries({ queryKey: ["work", id, "current"] });
