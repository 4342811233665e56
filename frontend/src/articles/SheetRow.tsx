import { type ComponentProps, memo, type ReactNode } from "react";

/** What only a row in view has. */
export interface Dress {
  row: ComponentProps<"div"> & Record<`data-${string}`, unknown>;
  handle: ComponentProps<"button">;
  inGap?: ReactNode;
  /** In place of the plain text. */
  text?: ReactNode;
  inFold?: ReactNode;
}

interface Props {
  /** How many leaves it holds. */
  count: number;
  number?: string;
  text: string;
  /** What parts it from the row above, if there is one. */
  gap?: "plain" | "paragraph";
  isRoomy?: boolean;
  isPickable: boolean;
  under?: ReactNode;
  dress?: Dress;
}

/** A leaf or a folded node, and the gap above it. Out of view, it takes the same room. */
export const SheetRow = memo(function SheetRow(props: Props) {
  const { count, number, gap, dress } = props;
  const Handle = props.isPickable ? "button" : "span";
  return (
    <>
      {gap && (
        <div
          className="gap"
          data-break={gap === "paragraph" || undefined}
          data-roomy={props.isRoomy || undefined}
        >
          {dress?.inGap}
        </div>
      )}
      <div
        className="paragraph"
        data-count={count}
        data-undressed={!dress || undefined}
        data-pickable={props.isPickable || undefined}
        {...dress?.row}
      >
        <Handle className="number" {...dress?.handle}>
          {number}
        </Handle>
        <div>
          <p className="user-text" lang="zh">
            {dress?.text ?? props.text}
          </p>
          {props.under}
        </div>
        {dress?.inFold}
      </div>
    </>
  );
});
