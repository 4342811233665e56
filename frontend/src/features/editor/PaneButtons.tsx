import { Indicator } from "@mantine/core";
import { IconMessageCircle, IconScale, IconSchool } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Work } from "../../api/types";
import { type Pane, useDesk } from "../../ui/desk";
import { useKeys } from "../../ui/useKeys";
import { useLocale } from "./strings";
import { ToolButton } from "./ToolButton";

/** Each pane appears when it is asked for, by its key or its button. */
export function PaneButtons({ work }: { work: Work }) {
  const { t } = useLocale();
  const { pane, show } = useDesk();
  const toggle = (name: Pane) => () => show(pane === name ? undefined : name);
  const { data: threads } = useQuery({
    queryKey: ["threads", work.id, "count"],
    queryFn: () => unwrap(api.GET("/api/items/{id}/threads/count/", byId(work.id))),
    refetchInterval: 60_000,
  });
  useKeys({ "/": toggle("precedents"), ";": toggle("talk") });
  const tool = (name: Pane, icon: typeof IconScale) => (
    <ToolButton
      label={t(`panes.${name}`)}
      icon={icon}
      aria-pressed={pane === name}
      onClick={toggle(name)}
    />
  );
  return (
    <>
      {work.is_practice && tool("feedback", IconSchool)}
      {tool("precedents", IconScale)}
      <Indicator
        display="flex"
        size={14}
        offset={3}
        label={threads?.open}
        disabled={!threads?.open}
        color={threads?.unread ? "red.9" : "gray.7"}
      >
        {tool("talk", IconMessageCircle)}
      </Indicator>
    </>
  );
}
