import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import { refreshProject } from "../../api/queries";
import { textDraft } from "../../ui/unsavedText";
import { useDraft } from "../../ui/useDraft";
import type { ItemText, Step } from "./types";

interface Draft {
  edition: number;
  steps: Step[];
  /** A rewrite whose field is still open. */
  typing?: Step;
}

export interface Saving {
  beforeSave?: () => Promise<unknown>;
  onSaved: () => unknown;
}

export const textQuery = (id: number) => ({
  queryKey: ["text", id],
  queryFn: () => unwrap(api.GET("/api/items/{id}/text/", byId(id))),
  gcTime: 0,
});

const previewQuery = ({ id, edition }: ItemText, steps: Step[]) => ({
  queryKey: ["text", id, edition, steps],
  queryFn: () =>
    unwrap(api.POST("/api/items/{id}/text/preview/", { ...byId(id), body: { edition, steps } })),
  staleTime: 5000,
});

/** A person's unsaved changes of a text. The server works out each one before it is kept. */
export function useCorrection(text: ItemText, { beforeSave, onSaved }: Saving) {
  const { id, edition } = text;
  const client = useQueryClient();
  const [stored, setDraft] = useDraft<Draft>(textDraft(id));
  const outdated = stored?.edition === edition ? undefined : stored;
  const { steps = [], typing } = (!outdated && stored) || {};
  const keep = (steps: Step[], typing?: Step) =>
    setDraft(steps.length || typing ? { edition, steps, typing } : undefined);
  const preview = useQuery({
    ...previewQuery(text, steps),
    enabled: steps.length > 0,
    placeholderData: (earlier) => earlier,
  });

  /** After a conflict, the text or the work on it is no longer as the page shows it. */
  function onError(error: Error) {
    if (error instanceof ApiError && error.status === 409)
      void client.invalidateQueries({ queryKey: ["text", id] });
  }
  const adding = useMutation({
    async mutationFn(step: Step) {
      await client.fetchQuery({ ...previewQuery(text, [...steps, step]), retry: false });
      keep([...steps, step]);
    },
    onError,
  });
  const saving = useMutation({
    async mutationFn() {
      await beforeSave?.();
      const returning = preview.data?.returned.map((one) => one.id) ?? [];
      const body = { edition, steps, returning };
      await unwrap(api.POST("/api/items/{id}/text/", { ...byId(id), body }));
      void refreshProject(text.project);
      setDraft(undefined);
      await onSaved();
    },
    onError,
  });
  function change(steps: Step[], typing?: Step) {
    adding.reset();
    saving.reset();
    keep(steps, typing);
  }

  const shown = steps.length ? preview.data : undefined;
  const isBehind = steps.length > 0 && (!preview.data || preview.isPlaceholderData);
  const isBusy = adding.isPending || saving.isPending;
  return {
    wording: shown?.wording ?? text.wording,
    preview: shown,
    steps,
    typing,
    /** Changes that were made on a text which has been corrected since. */
    outdated: outdated && [...outdated.steps, ...(outdated.typing ? [outdated.typing] : [])],
    error: adding.error ?? saving.error ?? (steps.length ? preview.error : null),
    isBusy,
    isSaving: saving.isPending,
    /** A step names places in the text as it is shown, so none is taken while that may change. */
    isHeld: isBusy || isBehind || Boolean(typing ?? outdated),
    add(step: Step, onSuccess?: () => void) {
      saving.reset();
      adding.mutate(step, { onSuccess });
    },
    type: (step?: Step) => change(steps, step),
    undo: () => change(steps.slice(0, -1)),
    discard: () => change([]),
    save() {
      adding.reset();
      saving.mutate();
    },
  };
}

export type Correction = ReturnType<typeof useCorrection>;
