import { useCallback, useState } from "react";

import type { Project, Schemas } from "../../api/types";
import { useKeys } from "../../ui/useKeys";
import { FindingCard } from "./FindingCard";
import type { Decisions } from "./useDecisions";

interface Props {
  project: Project;
  findings: Schemas["Finding"][];
  decisions: Decisions;
}

/** The keys act on the first card that is in sight. */
export function Findings({ project, findings, decisions: { decide, isBusy } }: Props) {
  const [inSight, setInSight] = useState<Record<number, boolean>>({});
  const onSight = useCallback(
    (id: number, isInSight: boolean) => setInSight((all) => ({ ...all, [id]: isInSight })),
    [],
  );
  const first = findings.find(({ id }) => inSight[id]);
  const isOther = first && first.proposed !== first.hit.label;
  useKeys(
    {
      y: first && (() => decide({ finding: first, to: true })),
      c: isOther ? () => decide({ finding: first, to: first.proposed }) : undefined,
    },
    { subject: first?.id },
  );
  return findings.map((finding) => (
    <FindingCard
      key={finding.id}
      {...{ project, finding, isBusy, onSight }}
      hasKeys={finding === first}
      onDecide={(label) => decide({ finding, to: label ?? true })}
    />
  ));
}
