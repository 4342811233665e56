import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Labels, Place, Work } from "../../api/types";
import { Loaded } from "../Loaded";
import { HitLine } from "./HitLine";
import { LabelEntry } from "./LabelEntry";
import { LabelName } from "./LabelName";
import { Pending, whilePending } from "./Pending";
import { useLocale } from "./strings";

const OPEN = 2; // labels

interface Props {
  work: Work;
  labels: Labels;
  place: Place;
  /** Tells one case at that place from another. A change of its label alone needs no new answer. */
  shape?: string;
  /** With no label opened. */
  isBrief?: boolean;
}

/** How finished work labelled the cases that are most like the one at a place. */
export function PrecedentList({ work, labels, place, shape, isBrief }: Props) {
  const { t } = useLocale();
  const { project } = work;
  const query = useQuery({
    queryKey: ["precedents", work.id, work.edition, work.scheme_version, place, shape],
    queryFn: ({ signal }) =>
      unwrap(
        api.POST("/api/items/{id}/precedents/", {
          ...byId(work.id),
          body: { labels, place },
          signal,
        }),
      ),
    staleTime: 60_000,
    refetchInterval: whilePending,
  });
  return (
    <Loaded query={query}>
      {({ labels: usages, compared, pending }) => (
        <>
          <Pending count={pending} />
          <Text size="xs" c="dimmed">
            {compared ? t("cases.compared", { count: compared }) : t("cases.noneAlike")}
          </Text>
          {usages.map(({ label, count, hits }, at) => (
            <details key={label} className="usage" open={at < OPEN && !isBrief}>
              <summary>
                <LabelName {...{ project, label }} />
                <meter value={count} max={compared} aria-hidden />
                <b>{count}</b>
              </summary>
              <LabelEntry {...{ project, label }} />
              {hits.map((hit) => (
                <HitLine key={`${hit.revision} ${hit.place}`} {...{ project, hit }} />
              ))}
            </details>
          ))}
        </>
      )}
    </Loaded>
  );
}
