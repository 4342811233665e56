import { Button, Checkbox, Group, NativeSelect, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { queryClient, refreshProject } from "../../api/queries";
import type { Hit, Project, Schemas } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { useScheme } from "../../api/useScheme";
import { ActionBar } from "../../ui/ActionBar";
import { LabelName } from "../../ui/cases/LabelName";
import { More } from "../../ui/More";
import { Outcome } from "../../ui/Outcome";
import { useLocale } from "./strings";

const MAX_CASES = 500; // the server's limit

type Done = Schemas["SweepOutcome"] & { isUndoing?: boolean };

/** Gives the chosen hits one label, and undoes that. */
export function Relabelling(props: { project: Project; chosen: Hit[]; onDone: () => void }) {
  const { project, chosen } = props;
  const { t, say, when } = useLocale();
  const scheme = useScheme(project.id);
  // A head can be given a pattern or an event type, and an argument a role.
  const labels = chosen.some(({ head }) => head)
    ? (scheme.roles ?? [])
    : [...scheme.labels, ...(scheme.events ?? [])];
  const [wanted, setLabel] = useState("");
  const label = labels.some(({ name }) => name === wanted) ? wanted : "";
  const [keeps, setKeeps] = useState(false);
  const [outcome, setOutcome] = useState<Done>();
  const past = useQuery({
    queryKey: ["search", project.id, "relabellings"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/relabellings/", byId(project.id))),
  });
  async function end(done: Done) {
    void refreshProject(project.id);
    await queryClient.invalidateQueries({ queryKey: ["search", project.id] });
    setOutcome(done);
    props.onDone();
  }
  const relabel = useCreate({
    send: (body: Schemas["NewSweepRequest"], headers) =>
      unwrap(api.POST("/api/projects/{id}/relabellings/", { ...byId(project.id), body, headers })),
    onSuccess: end,
  });
  const undo = useMutation({
    mutationFn: (id: number) => unwrap(api.POST("/api/relabellings/{id}/undo/", byId(id))),
    onMutate: relabel.reset,
    onSuccess: (done) => end({ ...done, isUndoing: true }),
  });
  const error = relabel.error ?? undo.error;
  function forget() {
    setOutcome(undefined);
    relabel.reset();
    undo.reset();
  }
  const undoButton = (id: number) => (
    <Button
      size="compact-sm"
      variant="default"
      loading={undo.isPending}
      onClick={({ detail }) => detail < 2 && undo.mutate(id)}
    >
      {t("common.undo")}
    </Button>
  );
  const failure = error && (
    <Outcome isFailure onClose={forget}>
      {error.message}
    </Outcome>
  );
  const cases = chosen.map(({ revision, place, unit }) => ({ revision, place, unit }));
  return (
    <>
      {Boolean(past.data?.length) && (
        <More title={t("relabel.past")}>
          {past.data?.map(({ id, author, label, standing, created_at }) => (
            <Group key={id} gap="sm" py={2} fz="sm">
              <LabelName project={project.id} label={label} />
              {t("relabel.one", { count: standing, author, time: when(created_at) })}
              {undoButton(id)}
            </Group>
          ))}
        </More>
      )}
      {!chosen.length && (error ?? outcome) && (
        <ActionBar>
          {failure ??
            (outcome && (
              <Outcome
                isFailure={outcome.left.length > 0}
                action={!outcome.isUndoing && outcome.sweep && undoButton(outcome.sweep)}
                onClose={forget}
              >
                {t(outcome.isUndoing ? "relabel.undone" : "relabel.done", {
                  count: outcome.changed,
                })}
                {outcome.left.map(({ item, title, reason }) => (
                  <Text key={item} size="sm">
                    <b>{title}</b> {say(reason)}
                  </Text>
                ))}
              </Outcome>
            ))}
        </ActionBar>
      )}
      {chosen.length > 0 && (
        <ActionBar>
          {failure}
          <Group gap="sm">
            <Text size="sm" fw={600}>
              {t("relabel.chosen", { count: chosen.length })}
            </Text>
            <NativeSelect
              size="xs"
              aria-label={t("relabel.as")}
              value={label}
              onChange={(event) => setLabel(event.target.value)}
              data={[
                { value: "", label: t("relabel.as") },
                ...labels.map(({ name, names }) => ({ value: name, label: say(names) })),
              ]}
            />
            {scheme.labels[0].centers.length > 0 && (
              <Checkbox
                size="xs"
                label={t("relabel.keep")}
                checked={keeps}
                onChange={(event) => setKeeps(event.target.checked)}
              />
            )}
            <Button
              size="xs"
              disabled={!label || chosen.length > MAX_CASES}
              loading={relabel.isPending}
              onClick={() => {
                undo.reset();
                relabel.mutate({ cases, label, keep_nuclearity: keeps });
              }}
            >
              {t("relabel.go")}
            </Button>
            <Button size="xs" variant="subtle" onClick={props.onDone}>
              {t("common.cancel")}
            </Button>
          </Group>
          <Text size="xs" c="dimmed">
            {chosen.length > MAX_CASES
              ? t("relabel.limit", { limit: MAX_CASES })
              : t("relabel.hint")}
          </Text>
        </ActionBar>
      )}
    </>
  );
}
