import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Hit, Project } from "../../api/types";
import { useLocale } from "./strings";

export interface Decision {
  finding: { id: number; hit: Hit };
  /** A new label, or else whether the case is kept. */
  to: string | boolean;
}

/** The last decision, with the relabelling that it made; or the end of undoing it. */
type Last = (Decision & { sweep?: number | null }) | "undone";

export const auditKey = (project: Project) => ["projects", project.id, "audit"];

const setKept = (id: number, is_kept: boolean) =>
  unwrap(api.PUT("/api/findings/{id}/", { ...byId(id), body: { is_kept } }));

async function carryOut({ finding, to }: Decision): Promise<Last> {
  if (typeof to === "boolean") return setKept(finding.id, to).then(() => ({ finding, to }));
  const body = { label: to, revision: finding.hit.revision };
  const { sweep } = await unwrap(api.POST("/api/findings/{id}/", { ...byId(finding.id), body }));
  return { finding, to, sweep };
}

export function useDecisions(project: Project) {
  const { say } = useLocale();
  const [last, setLast] = useState<Last>();
  const acting = useMutation({
    mutationFn: (act: () => Promise<Last>) => act(),
    onSuccess: setLast,
    onSettled: () => queryClient.invalidateQueries({ queryKey: auditKey(project) }),
  });
  async function takeBack({ finding, to, sweep }: Exclude<Last, "undone">): Promise<Last> {
    if (typeof to === "boolean") await setKept(finding.id, !to);
    else if (sweep) {
      const { left } = await unwrap(api.POST("/api/relabellings/{id}/undo/", byId(sweep)));
      if (left.length) throw new Error(say(left[0].reason));
    }
    return "undone";
  }
  const isBusy = acting.isPending || project.is_archived;
  return {
    last,
    isBusy,
    error: acting.error,
    decide: (decision: Decision) => void (isBusy || acting.mutate(() => carryOut(decision))),
    undo:
      last && last !== "undone" && !isBusy ? () => acting.mutate(() => takeBack(last)) : undefined,
    forget() {
      acting.reset();
      if (!acting.error) setLast(undefined);
    },
  };
}

export type Decisions = ReturnType<typeof useDecisions>;
