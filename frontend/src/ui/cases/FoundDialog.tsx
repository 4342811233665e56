import { Button, Group, Text, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { projectQuery, queryClient } from "../../api/queries";
import type { Hit, Project } from "../../api/types";
import { searchFor } from "../desk";
import { Dialog } from "../Dialog";
import { ErrorAlert } from "../ErrorAlert";
import { useKind } from "../kind";
import { Loaded } from "../Loaded";
import { useLocale } from "./strings";

/** The work that a hit is in, at its node. */
export function FoundDialog(props: { project: number; hit: Hit; onClose: () => void }) {
  const project = useQuery({ ...projectQuery(props.project), staleTime: 60_000 });
  return (
    <Dialog title={props.hit.title} size={1080} keys={{}} onClose={props.onClose}>
      <Loaded query={project}>{(data) => <Found project={data} hit={props.hit} />}</Loaded>
    </Dialog>
  );
}

function Found({ project, hit }: { project: Project; hit: Hit }) {
  const { t } = useLocale();
  const { LabelsView } = useKind(project.kind);
  const found = useQuery({
    queryKey: ["revisions", hit.revision, "found", project.scheme_digest],
    queryFn: () => unwrap(api.GET("/api/revisions/{id}/found/", byId(hit.revision))),
  });
  return (
    <Loaded query={found}>
      {({ content, labels, unit }) => (
        <div className="revisions offered">
          <LabelsView
            work={{ project: project.id, content, unit }}
            labels={labels}
            at={hit.anchor}
          />
          <Group justify="end" wrap="nowrap">
            {project.is_admin && !project.is_archived && hit.is_final && (
              <Exemplify project={project.id} hit={hit} />
            )}
            {project.role !== "annotator" && (
              <Button
                flex="none"
                component={Link}
                to={`/items/${hit.item}/review${searchFor(hit.anchor)}`}
              >
                {t("cases.review")}
              </Button>
            )}
          </Group>
        </div>
      )}
    </Loaded>
  );
}

function Exemplify({ project, hit }: { project: number; hit: Hit }) {
  const { t } = useLocale();
  const [note, setNote] = useState("");
  const mark = useMutation({
    mutationFn: (body: { place: number[]; note: string }) =>
      unwrap(api.POST("/api/items/{id}/examples/", { ...byId(hit.item), body })),
    onSuccess: () =>
      queryClient.invalidateQueries({ queryKey: ["projects", project, "guideline", "labels"] }),
  });
  return (
    <>
      <ErrorAlert error={mark.error} />
      <Text size="sm" role="status">
        {mark.isSuccess && mark.variables.note === note && t("cases.marked")}
      </Text>
      <TextInput
        flex={1}
        aria-label={t("cases.why")}
        placeholder={t("cases.why")}
        value={note}
        onChange={(event) => setNote(event.target.value)}
        maxLength={2000}
      />
      <Button
        flex="none"
        variant="default"
        loading={mark.isPending}
        onClick={() => mark.mutate({ place: hit.anchor, note })}
      >
        {t("cases.mark")}
      </Button>
    </>
  );
}
