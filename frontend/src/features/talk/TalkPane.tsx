import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import { type Spot, useDesk, useSubject } from "../../ui/desk";
import { Loaded } from "../../ui/Loaded";
import { SidePane } from "../../ui/SidePane";
import { Composer } from "./Composer";
import { useLocale } from "./strings";
import { ThreadCard } from "./ThreadCard";

/** An item's threads, the open ones first, and a new one about whatever is selected. */
export function TalkPane() {
  const { t } = useLocale();
  const { show } = useDesk();
  const { work, spot } = useSubject();
  const talk = useQuery({
    queryKey: ["threads", work.id, "all", work.edition],
    async queryFn() {
      const read = await unwrap(api.GET("/api/items/{id}/threads/", byId(work.id)));
      for (const queryKey of [["inbox"], ["threads", work.id, "count"]])
        void queryClient.invalidateQueries({ queryKey });
      return read;
    },
    refetchInterval: 15_000,
  });
  const about: Spot["about"] | "text" = spot?.about ?? "text";
  const place = spot?.place;
  return (
    <SidePane title={t("panes.talk")} onClose={() => show(undefined)}>
      <Loaded query={talk}>
        {({ threads, people }) => (
          <>
            {work.lock !== "archived" && (
              <Composer
                {...{ people }}
                item={work.id}
                name="new"
                label={spot ? t("talk.about", { name: spot.name }) : t("talk.aboutText")}
                nobody={t("talk.toReviewers")}
                send={(remark, headers) => {
                  const body = { ...remark, about, place, edition: work.edition };
                  return unwrap(
                    api.POST("/api/items/{id}/threads/", { ...byId(work.id), body, headers }),
                  );
                }}
              />
            )}
            {threads
              .toSorted((a, b) => Number(a.is_resolved) - Number(b.is_resolved))
              .map((thread) => (
                <ThreadCard key={thread.id} {...{ thread, people }} />
              ))}
            <Text size="xs" c="dimmed">
              {t("talk.hint")}
            </Text>
          </>
        )}
      </Loaded>
    </SidePane>
  );
}
