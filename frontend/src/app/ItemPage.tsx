import { useParams } from "react-router";

import { ItemEditor } from "../features/editor/ItemEditor";
import { GuidelinePane } from "../features/guideline/Guideline";
import { PrecedentsPane } from "../features/precedents/PrecedentsPane";
import { TalkPane } from "../features/talk/TalkPane";
import { FeedbackPane } from "../features/tutor/FeedbackPane";
import { useDesk, useSubject } from "../ui/desk";

const PANES = { precedents: PrecedentsPane, talk: TalkPane, feedback: FeedbackPane };

/** There is room for one pane. The guideline comes back when another closes. */
function Beside() {
  const { pane } = useDesk();
  const { work } = useSubject();
  const Pane = pane && PANES[pane];
  return Pane ? <Pane /> : <GuidelinePane project={work.project} />;
}

export function ItemPage({ isReview = false }: { isReview?: boolean }) {
  return <ItemEditor id={Number(useParams().id)} review={isReview} beside={<Beside />} />;
}
