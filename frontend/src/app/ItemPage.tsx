import { useParams } from "react-router";

import { ItemEditor } from "../features/editor/ItemEditor";
import { GuidelinePane } from "../features/guideline/Guideline";

export function ItemPage({ isReview = false }: { isReview?: boolean }) {
  const id = Number(useParams().id);
  return (
    <ItemEditor
      id={id}
      review={isReview}
      beside={(work) => <GuidelinePane project={work.project} />}
    />
  );
}
