import { useLocalStorage } from "@mantine/hooks";
import { useRef } from "react";

import { useActions } from "../ui/actions";
import { EventTable } from "./EventTable";
import { HeadPanel } from "./HeadPanel";
import { JudgmentText } from "./JudgmentText";
import type { Place } from "./rows";
import { useLocale } from "./strings";
import type { JudgmentWork } from "./types";
import type { Heads } from "./useHeads";
import { useSelecting } from "./useSelecting";
import { WhyPanel } from "./WhyPanel";

interface Props {
  work: JudgmentWork;
  heads: Heads;
  /** The table of all sentences stands in the text's place. */
  isTable: boolean;
  isWhole: boolean;
}

/** The text with the current sentence's table under it, and the panel beside them. */
export function HeadsView({ work, heads, isTable, isWhole }: Props) {
  const { t } = useLocale();
  const sheet = useRef<HTMLDivElement>(null);
  const selecting = useSelecting(sheet, heads);
  const [wantsWhy, setWantsWhy] = useLocalStorage({
    key: "wenmai.why",
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const showsWhy = wantsWhy && work.prediction;
  const isRoleKey = selecting.offered && heads.row.scheme.roles?.some(({ key }) => key === "w");
  const why = {
    name: t(showsWhy ? "why.hide" : "why.show"),
    keys: isRoleKey ? undefined : "w",
    run: work.prediction ? () => setWantsWhy(!wantsWhy) : undefined,
  };
  useActions(t("heads.head"), [why], { order: 2 });
  const sentences = heads.rows.map((row, at) => ({ ...row, at }));
  const table = {
    names: heads.names,
    current: heads.place,
    doubts: heads.doubts,
    onPick(place: Place) {
      selecting.forget();
      heads.go(place);
    },
  };
  const region = { tabIndex: 0, role: "region", "aria-label": t("heads.table") };
  return (
    <div className="view judgment">
      <div className="reading">
        {isTable ? (
          <div className="sheet-scroller" {...region}>
            <EventTable sentences={sentences} showsText {...table} />
          </div>
        ) : (
          <JudgmentText judgment={work.content} {...{ heads, sheet, selecting, isWhole }} />
        )}
        {showsWhy ? (
          <WhyPanel heads={heads} />
        ) : (
          heads.hasRoles &&
          !isTable && (
            <div className="sentence-table" {...region}>
              <EventTable sentences={[{ ...heads.row, at: heads.place.sentence }]} {...table} />
            </div>
          )
        )}
      </div>
      <HeadPanel {...{ work, heads, selecting, why }} />
    </div>
  );
}
