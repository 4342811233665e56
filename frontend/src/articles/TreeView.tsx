import { Stack } from "@mantine/core";

import { Diagram } from "./diagram/Diagram";
import { EditableTree } from "./EditableTree";
import { RelationPicker } from "./RelationPicker";
import { TreeOverview } from "./TreeOverview";
import { TreePanel } from "./TreePanel";
import type { ArticleWork } from "./types";
import type { Commands } from "./useCommands";
import { useCutting } from "./useCutting";
import type { TreeFunctions } from "./useFunctions";
import type { TreeSelection } from "./useSelection";
import type { SummaryTexts } from "./useSummary";
import type { Tree } from "./useTree";
import { useTreeActions } from "./useTreeActions";

interface Props {
  work: ArticleWork;
  tree: Tree;
  selection: TreeSelection;
  commands: Commands;
  summary: SummaryTexts;
  functions: TreeFunctions;
  obstacle?: string;
  /** Draws the classic diagram, whose leaves run from left to right. */
  isDiagram: boolean;
  onTrace: () => void;
}

export function TreeView(props: Props) {
  const { work, tree, selection, commands, summary, functions, isDiagram } = props;
  const cutting = useCutting(tree, selection);
  const actions = useTreeActions({ ...props, cutting });
  const { selected, node, cursor, rows, bookmark } = selection;
  const { aimedGap } = actions;
  return (
    <div className="view">
      <div className="with-overview">
        {isDiagram && selection.isLong && <TreeOverview {...{ tree, selection, commands }} />}
        {isDiagram ? (
          <Diagram
            name={work.title}
            article={work.content}
            leaves={tree.leaves}
            nodes={tree.nodes}
            {...{ rows, selected, cursor, aimedGap, bookmark }}
            isCompact={selection.isCompact}
            marksOf={commands.marksOf}
            onPick={(span, { shiftKey }) => (shiftKey ? selection.extend : selection.select)(span)}
          />
        ) : (
          <EditableTree
            article={work.content}
            {...{ tree, selection, commands, cutting, summary, functions, aimedGap }}
          />
        )}
      </div>
      <Stack component="aside" gap={10}>
        {actions.isRelating && node ? (
          <RelationPicker node={node} commands={commands} onClose={actions.stopRelating} />
        ) : (
          <TreePanel {...props} {...{ cutting, actions }} />
        )}
      </Stack>
    </div>
  );
}
