import createClient from "openapi-fetch";

import { currentLanguage, t } from "../i18n";
import { ApiError } from "./errors";
import type { paths } from "./schema";

const TIMEOUT_MS = 60_000;

/** Gives up in the end. A call's own `signal` replaces the limit, and an upload has none. */
class TimedRequest extends Request {
  constructor(input: RequestInfo | URL, init: RequestInit = {}) {
    const limit = init.body instanceof FormData ? null : AbortSignal.timeout(TIMEOUT_MS);
    super(input, { ...init, signal: init.signal ?? limit });
  }
}

export const api = createClient<paths>({ Request: TimedRequest });

api.use({
  onRequest({ request }) {
    // Read each time, since logging in from another tab changes the token.
    const token = /(?:^|; )wenmai_csrf=(\w+)/.exec(document.cookie)?.[1];
    request.headers.set("X-CSRFToken", token ?? "");
    request.headers.set("Accept-Language", currentLanguage());
  },
});

/** Dispatches "loggedout" when the server no longer knows this browser. */
export const sessionEvents = new EventTarget();

const faultsIn = (faults: unknown): unknown[] =>
  faults && typeof faults === "object" ? Object.values(faults).flatMap(faultsIn) : [faults];

/** A call's data. Any failure is thrown as an ApiError in the reader's language. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch((cause: Error) => {
    throw new ApiError(t(cause.name === "TimeoutError" ? "errors.timeout" : "errors.offline"), 0);
  });
  if (response.ok) return data as T;
  if (response.status === 401) sessionEvents.dispatchEvent(new Event("loggedout"));
  const { status } = response;
  const { detail, fields } = (error ?? {}) as { detail?: string; fields?: ApiError["fields"] };
  // The detail names each field as a program knows it.
  const message = fields ? faultsIn(fields).join(" ") : detail;
  throw new ApiError(message ?? t("errors.server", { status }), status, fields);
}

export const byId = (id: number) => ({ params: { path: { id } } });
