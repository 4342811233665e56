import { Badge, Button, Group, List, NumberInput, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { isActive, useJobs } from "../../api/jobs";
import { refreshProject } from "../../api/queries";
import type { components } from "../../api/schema";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobCard } from "../../ui/jobs/JobCard";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { SourceScores, useSources } from "./Sources";
import { useLocale } from "./strings";

type State = components["schemas"]["LanguageModel"];
type Action = "try" | "on" | "again" | "off";

const ROUTE = "/api/projects/{id}/language-model/";

export function LanguageModel({ project }: { project: Project }) {
  const { t } = useLocale();
  const query = useQuery({
    queryKey: ["projects", project.id, "language-model"],
    queryFn: () => unwrap(api.GET(ROUTE, byId(project.id))),
  });
  const badge = query.data?.host && (
    <Badge variant="light" color={query.data.is_on ? undefined : "gray"} tt="none">
      {t(query.data.is_on ? "asking.isOn" : "asking.isOff")}
    </Badge>
  );
  return (
    <Panel title={t("asking.title")} hint={t("asking.hint")} action={badge}>
      <Loaded query={query}>
        {(state) =>
          state.host ? (
            <Asking {...{ project, state }} />
          ) : (
            <Text size="sm">{t("asking.none")}</Text>
          )
        }
      </Loaded>
    </Panel>
  );
}

function Asking({ project, state }: { project: Project; state: State }) {
  const { t } = useLocale();
  const { host, model, is_on, examples, waiting, dropped, trial_texts } = state;
  const job = useJobs(project.id, "ask").at(0);
  const source = useSources(project).find((one) => one.is_language_model && one.name === model);
  const [limit, setLimit] = useState<string | number>(state.token_limit);
  const act = useMutation({
    async mutationFn(action: Action) {
      const id = byId(project.id);
      const body = { host, token_limit: Number(limit) };
      if (action === "off") await unwrap(api.DELETE(ROUTE, id));
      else if (action === "try") await unwrap(api.POST(`${ROUTE}trial/`, { ...id, body }));
      else await unwrap(api.PUT(ROUTE, { ...id, body: { ...body, again: action === "again" } }));
    },
    onSettled: () => refreshProject(project.id),
  });
  const isBusy = Boolean(job && isActive(job));
  const button = (action: Action, text: string, isMain = false) => (
    <Button
      variant={isMain ? "filled" : "default"}
      disabled={act.isPending || (action !== "off" && project.is_archived)}
      onClick={() => act.mutate(action)}
    >
      {text}
    </Button>
  );
  const isSettled = !job || job.status === "succeeded"; // otherwise its card has the button
  const canTry = trial_texts > 0 && !isBusy;
  const isUntried = trial_texts > 0 && !source?.texts;
  return (
    <>
      <Text size="sm" fw={600} className="user-text">
        {t("asking.goesTo", { host, model })}
      </Text>
      <List size="sm">
        <List.Item>{t("asking.drafted", { count: waiting })}</List.Item>
        <List.Item>{t("asking.examples", { count: examples })}</List.Item>
        <List.Item>{t("asking.never")}</List.Item>
      </List>
      <NumberInput
        maw={320}
        label={t("asking.limit")}
        description={t("asking.used", { tokens: state.tokens.toLocaleString("en") })}
        value={limit}
        onChange={setLimit}
        min={1}
        thousandSeparator=","
        allowDecimal={false}
        hideControls
      />
      <Group gap="xs">
        {is_on && limit !== state.token_limit && button("on", t("common.save"), true)}
        {canTry && isUntried && button("try", t("asking.try", { count: trial_texts }), !is_on)}
        {!is_on && button("on", t("asking.turnOn"), !isUntried)}
        {is_on && isSettled && waiting > 0 && button("on", t("asking.goOn", { count: waiting }))}
        {is_on && dropped > 0 && button("again", t("asking.again", { count: dropped }))}
        {is_on && button("off", t("asking.turnOff"))}
      </Group>
      <ErrorAlert error={act.error} />
      {job && (
        <JobCard {...{ job, project }}>
          {job.status === "failed" && <Text size="sm">{t("asking.stands")}</Text>}
        </JobCard>
      )}
      {source && <SourceScores {...{ project, source }} />}
    </>
  );
}
