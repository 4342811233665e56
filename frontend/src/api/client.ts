import i18next from "i18next";
import createClient from "openapi-fetch";

import { ApiError } from "./errors";
import type { paths } from "./schema";

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    // Read each time, since logging in from another tab changes the token.
    const token = /(?:^|; )wenmai_csrf=(\w+)/.exec(document.cookie)?.[1];
    request.headers.set("X-CSRFToken", token ?? "");
    request.headers.set("Accept-Language", i18next.language);
  },
});

/** Dispatches "loggedout" when the server no longer knows this browser. */
export const sessionEvents = new EventTarget();

/** A call's data. Any failure is thrown as an ApiError in the reader's language. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError(i18next.t("errors.offline"), 0);
  });
  if (response.ok) return data as T;
  if (response.status === 401) sessionEvents.dispatchEvent(new Event("loggedout"));
  const detail = (error as { detail?: string } | undefined)?.detail;
  throw new ApiError(
    detail ?? i18next.t("errors.server", { status: response.status }),
    response.status,
  );
}

export const byId = (id: number) => ({ params: { path: { id } } });
