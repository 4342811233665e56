import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import type { Work } from "../api/types";
import type { Saver } from "./saver";
import { describe } from "./status";

/** Submits, then opens the next item. If the submission fails, the page stays to say why. */
export function useOnward(work: Work, saver: Saver, submit: () => void): () => void {
  const navigate = useNavigate();
  const sending = useMutation({ mutationFn: () => saver.flush() });
  const isSubmitted = () => describe(saver.getState(), work) === "submitted";
  const next = work.next_item === null ? `/projects/${work.project}` : `/items/${work.next_item}`;
  return () => {
    if (sending.isPending) return;
    if (!isSubmitted()) submit();
    sending.mutate(undefined, { onSuccess: () => isSubmitted() && void navigate(next) });
  };
}
