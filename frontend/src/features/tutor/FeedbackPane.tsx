import "./tutor.css";

import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { projectQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { LabelEntry } from "../../ui/cases/LabelEntry";
import { LabelName } from "../../ui/cases/LabelName";
import { PrecedentList } from "../../ui/cases/PrecedentList";
import { useDesk, useSubject } from "../../ui/desk";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { SidePane } from "../../ui/SidePane";
import { Passed, PassNotice } from "./Practice";
import { useLocale } from "./strings";
import { usePractice } from "./usePractice";

export function FeedbackPane() {
  const { t } = useLocale();
  const { show } = useDesk();
  const { work, submittedRevision } = useSubject();
  const feedback = useQuery({
    queryKey: ["work", work.id, "feedback", work.edition, submittedRevision],
    queryFn: () => unwrap(api.POST("/api/items/{id}/feedback/", byId(work.id))),
    enabled: submittedRevision !== null,
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <SidePane title={t("panes.feedback")} onClose={() => show(undefined)}>
      {submittedRevision === null ? (
        <Text size="sm" c="dimmed">
          {t("tutor.submitFirst")}
        </Text>
      ) : (
        <Loaded query={feedback}>{(data) => <Feedback key={submittedRevision} {...data} />}</Loaded>
      )}
    </SidePane>
  );
}

function Feedback({ score, first_score, mistakes, labels }: Schemas["Feedback"]) {
  const { t, say } = useLocale();
  const { goTo } = useDesk();
  const { work, submittedRevision } = useSubject();
  const { LabelsView } = useKind(work.kind);
  const { data: project } = useQuery(projectQuery(work.project));
  const { practice, begin } = usePractice(work.project, submittedRevision);
  const [at, setAt] = useState(0);
  const [showsGold, setShowsGold] = useState(false);
  const mistake = mistakes.at(at);
  const go = useEffectEvent(() => mistake && goTo({ place: mistake.place }));
  useEffect(() => void go(), [at]);
  return (
    <>
      <div>
        <Text fz={22} fw={600}>
          {t("tutor.score", { score: Math.floor(score) })}
        </Text>
        <Text size="xs" c="dimmed">
          {score === first_score
            ? t("tutor.counts")
            : t("tutor.first", { score: Math.floor(first_score) })}
        </Text>
      </div>
      {project && <PassNotice project={project} after={submittedRevision} />}
      {project && <Passed project={project} after={submittedRevision} />}
      <Group gap={6}>
        <Button size="xs" variant="default" onClick={() => setShowsGold(true)}>
          {t("tutor.showGold")}
        </Button>
        {practice?.is_possible && (
          <Button
            size="xs"
            variant="default"
            loading={begin.isPending}
            onClick={() => begin.mutate()}
          >
            {t("tutor.another")}
          </Button>
        )}
      </Group>
      <ErrorAlert error={begin.error} />
      <Text size="sm">{t(mistakes.length ? "tutor.departs" : "tutor.right")}</Text>
      {mistakes.map(({ place, message, label, move, step }, number) => (
        <div key={number} className="mistake user-text" aria-current={number === at || undefined}>
          <button onClick={() => (number === at ? goTo({ place }) : setAt(number))}>
            {say(message)}
          </button>
          {number === at && move && (
            <Text size="sm">
              {say(move)}{" "}
              <Button
                size="compact-xs"
                variant="light"
                onClick={() => goTo({ place, step: step ?? 0 })}
              >
                {t("tutor.inTrace")}
              </Button>
            </Text>
          )}
          {number === at && label && (
            <>
              <div>
                <LabelName project={work.project} label={label} />
                <LabelEntry project={work.project} label={label} />
              </div>
              <PrecedentList {...{ work, labels, place }} shape="gold" isBrief />
            </>
          )}
        </div>
      ))}
      {showsGold && (
        <Dialog title={t("tutor.gold")} size={1080} keys={{}} onClose={() => setShowsGold(false)}>
          <div className="revisions offered">
            <LabelsView {...{ work, labels }} at={mistake?.place} />
          </div>
        </Dialog>
      )}
    </>
  );
}
