import "./cases.css";

import { useState } from "react";

import type { Hit } from "../../api/types";
import { FoundDialog } from "./FoundDialog";

/** A case in its context. A click opens its tree or its judgment there. */
export function HitLine({
  project,
  hit,
  isAligned,
}: {
  project: number;
  hit: Hit;
  isAligned?: true;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        className="hit user-text"
        lang="zh"
        title={hit.title}
        data-aligned={isAligned}
        onClick={() => setOpen(true)}
      >
        <span>
          <bdi>{isAligned ? hit.left : [...hit.left].slice(-14).join("")}</bdi>
        </span>
        <mark data-gap={!hit.keyword || undefined}>{hit.keyword}</mark>
        <span>{hit.right}</span>
      </button>
      {isOpen && <FoundDialog {...{ project, hit }} onClose={() => setOpen(false)} />}
    </>
  );
}
