import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";

import type { Work } from "../api/types";
import { ArticleEditor } from "../articles/ArticleEditor";
import { relationsQuery } from "../articles/useRelations";
import { useLocale } from "../i18n";
import { useUser } from "../session/useUser";
import { Loaded } from "../shell/Loaded";
import { fetchWork, openWork } from "./opening";
import type { Saver } from "./saver";
import { useEditing } from "./useEditing";

// An open item is never fetched again behind the person's back, nor kept once they leave.
const ONCE = { staleTime: Infinity, gcTime: 0, structuralSharing: false };

export function ItemPage() {
  const id = Number(useParams().id);
  const user = useUser()?.id ?? 0;
  const opened = useQuery({ queryKey: ["work", id], queryFn: () => openWork(id, user), ...ONCE });
  return <Loaded query={opened}>{(data) => <OpenItem key={data.work.id} {...data} />}</Loaded>;
}

function OpenItem({ work: first, saver }: { work: Work; saver: Saver }) {
  const { t } = useLocale();
  // A prediction that arrives late replaces the labels only if nothing has been edited.
  const { data: work } = useQuery({
    queryKey: ["work", first.id, "awaiting"],
    queryFn: () => fetchWork(first.id),
    initialData: first,
    refetchInterval: ({ state }) => !state.data?.prediction && !first.imported && 2000,
    ...ONCE,
  });
  const editing = useEditing(work, saver);
  useDocumentTitle(t("common.pageTitle", { page: work.title }));
  // The editor opens only with all that it needs, since the connection may drop at any time.
  const relations = useQuery(relationsQuery);
  return <Loaded query={relations}>{() => <ArticleEditor work={work} editing={editing} />}</Loaded>;
}
