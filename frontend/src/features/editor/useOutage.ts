import { useEffect } from "react";

import { api, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";

const PROBE_MS = 3000;

/** A mutation's error. One that says that no answer came lasts only until the server answers. */
export function useOutage({ error, reset }: { error: Error | null; reset: () => void }) {
  useEffect(() => {
    if (!(error instanceof ApiError && error.isUnanswered)) return;
    const controller = new AbortController();
    const probe = () =>
      unwrap(api.GET("/api/session/", { signal: controller.signal })).then(reset, () => undefined);
    const timer = setInterval(probe, PROBE_MS);
    return () => {
      clearInterval(timer);
      controller.abort();
    };
  }, [error, reset]);
  return error;
}
