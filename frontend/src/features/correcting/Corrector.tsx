import "./correcting.css";

import { SegmentedControl } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { Loaded } from "../../ui/Loaded";
import { PassagePicker } from "../../ui/PassagePicker";
import { useKeys } from "../../ui/useKeys";
import { ChangesPanel } from "./ChangesPanel";
import { Segments } from "./Segments";
import { useLocale } from "./strings";
import type { ItemText } from "./types";
import { type Saving, textQuery, useCorrection } from "./useCorrection";

const VIEWS = ["segments", "whole"] as const;

interface Props extends Saving {
  id: number;
  /** Open with the whole text, where there is one. */
  startsWhole?: boolean;
}

/** An item's text, with each change that this person may make to it. */
export function Corrector({ id, ...props }: Props) {
  const text = useQuery(textQuery(id));
  return <Loaded query={text}>{(data) => <LoadedCorrector text={data} {...props} />}</Loaded>;
}

function LoadedCorrector({ text, startsWhole, ...saving }: Omit<Props, "id"> & { text: ItemText }) {
  const { t } = useLocale();
  const correction = useCorrection(text, saving);
  const { segments, whole } = correction.wording;
  const [view, setView] = useState(startsWhole || !segments.length ? "whole" : "segments");
  const isWhole = whole && view === "whole";
  // As a dialog, so that no key reaches the labels of an editor that this stands in.
  useKeys({ "mod+z": correction.isHeld ? undefined : correction.undo }, { isDialog: true });
  return (
    <div className="correcting dialog" aria-busy={correction.isBusy}>
      <div className="correcting-text">
        <div>
          {whole && (
            <SegmentedControl
              mb="xs"
              value={view}
              onChange={setView}
              disabled={Boolean(correction.typing)}
              data={VIEWS.map((value) => ({ value, label: t(`views.${value}`) }))}
            />
          )}
          {isWhole && !correction.typing ? (
            <PassagePicker
              {...whole}
              disabled={correction.isHeld}
              onAdd={(start, end) => correction.add({ action: "add", start, end })}
              onDrop={(start, end) => correction.add({ action: "drop", start, end })}
            />
          ) : (
            <Segments {...{ text, correction }} />
          )}
        </div>
      </div>
      <ChangesPanel {...{ text, correction }} />
    </div>
  );
}
