import { type ReactNode, useMemo, useState, useSyncExternalStore } from "react";
import { useSearchParams } from "react-router";

import { DeskContext, PANES, type Spot, SubjectContext, type Target } from "../../ui/desk";
import { useSaver } from "./useSaver";

function targetIn(search: URLSearchParams): Target | undefined {
  const found = /^(\d+)-(\d+)$/.exec(search.get("at") ?? "");
  return found ? { place: [Number(found[1]), Number(found[2])] } : undefined;
}

/** Holds an editor and the panes beside it. Practice that is submitted opens its feedback. */
export function Desk({ children }: { children: ReactNode }) {
  const saver = useSaver();
  const { work, labels, submittedRevision } = useSyncExternalStore(saver.subscribe, saver.getState);
  const [search] = useSearchParams();
  const [pane, show] = useState(PANES.find((name) => name === search.get("pane")));
  const [target, goTo] = useState(() => targetIn(search));
  const [spot, setSpot] = useState<Spot>();
  const [showsPalette, showPalette] = useState(false);
  const [told, setTold] = useState<number | null>(null);
  if (work.is_practice && told !== submittedRevision) {
    setTold(submittedRevision);
    show("feedback");
  }
  const desk = useMemo(
    () => ({ pane, show, showsPalette, showPalette, target, goTo, setSpot }),
    [pane, showsPalette, target],
  );
  return (
    <DeskContext value={desk}>
      <SubjectContext value={{ work, labels: labels ?? work.labels, submittedRevision, spot }}>
        <div className="desk">{children}</div>
      </SubjectContext>
    </DeskContext>
  );
}
