import "./schemes.css";

import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { labelNamed, LAYERS } from "../../api/layers";
import { randomId } from "../../api/randomId";
import type { Project, Schemas } from "../../api/types";
import { schemeQuery } from "../../api/useScheme";
import { ActionBar } from "../../ui/ActionBar";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { SchemeSelect } from "../../ui/SchemeSelect";
import { Toast } from "../../ui/Toast";
import { useDraft } from "../../ui/useDraft";
import { blankLabel, type Draft, draftOf, type Row, toRequest } from "./edits";
import { LabelActions } from "./LabelActions";
import { LabelForm } from "./LabelForm";
import { LabelList } from "./LabelList";
import { ModelNotice } from "./ModelNotice";
import { NoLabels } from "./NoLabels";
import { PastChanges } from "./PastChanges";
import { Removed } from "./Removed";
import { SaveDialog } from "./SaveDialog";
import { StaleDraft } from "./StaleDraft";
import { useLocale } from "./strings";
import { useUses } from "./useUses";

export function SchemeTab({ project }: { project: Project }) {
  return (
    <Loaded query={useQuery(schemeQuery(project.id))}>
      {(saved) => <SchemeEditor {...{ project, saved }} />}
    </Loaded>
  );
}

function SchemeEditor({ project, saved }: { project: Project; saved: Schemas["ProjectScheme"] }) {
  const { t } = useLocale();
  const [kept, setDraft] = useDraft<Draft>(`scheme.${project.id}`);
  const untouched = draftOf(saved, saved.digest);
  const draft = kept ?? untouched;
  const isStale = draft.base !== saved.digest;
  const edit = (changes: Partial<Draft>) => {
    const next = { ...draft, ...changes };
    setDraft(JSON.stringify(next) === JSON.stringify(untouched) ? undefined : next);
  };
  const [chosen, choose] = useState<string>();
  const [asked, setAsked] = useState<Schemas["SchemeEditRequest"]>();
  const [isSaved, setSaved] = useState(false);
  const uses = useUses(project);
  const [layer, setLayer] = useState<Row["layer"]>();
  const rows = draft.rows.filter((one) => one.layer === layer);
  const row = rows.find(({ id }) => id === chosen) ?? rows.at(0);
  const isRelation = saved.labels[0].centers.length > 0;
  const noun = layer ?? (isRelation ? "relations" : "patterns");
  const nameless = draft.rows.find(({ label }) => !label.name.trim());
  function add() {
    const id = nameless?.id ?? randomId();
    if (!nameless) edit({ rows: [...draft.rows, { id, label: blankLabel(isRelation), layer }] });
    else setLayer(nameless.layer);
    choose(id);
  }
  const addButton = (
    <Button variant="default" size="xs" onClick={add}>
      {t(`scheme.${noun}.add`)}
    </Button>
  );
  return (
    <>
      {kept && <StaleDraft {...{ project, draft, isStale }} onCarried={setDraft} />}
      <ModelNotice project={project} scheme={saved} />
      {!isRelation && (
        <SegmentedControl
          style={{ alignSelf: "start" }}
          aria-label={t("scheme.labels")}
          value={layer ?? "labels"}
          onChange={(to) => setLayer(to === "roles" || to === "events" ? to : undefined)}
          data={LAYERS.map((value) => ({ value, label: t(`scheme.layers.${value}`) }))}
        />
      )}
      <Panel
        title={t(`scheme.${noun}.title`, { count: rows.length })}
        hint={t("scheme.hint")}
        action={!project.is_archived && addButton}
      >
        {layer && !row && (
          <NoLabels
            {...{ project, layer }}
            onAdd={(usual) => edit({ rows: [...draft.rows, ...usual] })}
          />
        )}
        {row && (
          <div className="scheme-editor">
            <div>
              <LabelList rows={rows} chosen={row} uses={uses} onChoose={choose} />
            </div>
            <fieldset disabled={project.is_archived}>
              <LabelForm
                key={row.id}
                {...{ draft, row, edit, isRelation }}
                hasAbstract={isRelation && project.unit === "paragraph"}
                reservedKeys={layer === "roles" ? "" : saved.reserved_keys}
              />
              <LabelActions
                {...{ draft, row, edit }}
                isSaved={Boolean(labelNamed(saved, row.id))}
              />
            </fieldset>
          </div>
        )}
        <Removed {...{ saved, draft, edit }} />
      </Panel>
      <PastChanges project={project} onUndo={(undo) => setAsked({ base: saved.digest, undo })} />
      <Panel title={t("scheme.whole")} hint={t("scheme.wholeHint")}>
        <Group align="end">
          {!project.is_archived && (
            <SchemeSelect
              kind={project.kind}
              label={t("scheme.replace")}
              nothing={t("scheme.choose")}
              onChange={(scheme) => scheme && edit(draftOf(scheme, draft.base))}
            />
          )}
          <Button
            variant="default"
            component="a"
            href={`/api/projects/${project.id}/scheme/`}
            download={`${saved.name}.json`}
          >
            {t("scheme.download")}
          </Button>
        </Group>
      </Panel>
      {kept && !project.is_archived && (
        <ActionBar>
          <Group gap="xs" justify="end">
            <Text size="sm" role="status" px="xs">
              {t(nameless ? "scheme.nameless" : "scheme.unsaved")}
            </Text>
            <Button
              size="xs"
              variant="subtle"
              onClick={() => confirm(t("scheme.discardSure")) && setDraft(undefined)}
            >
              {t("scheme.discard")}
            </Button>
            <Button
              size="xs"
              disabled={isStale || Boolean(nameless)}
              onClick={() => setAsked(toRequest(saved, draft))}
            >
              {t("scheme.save")}
            </Button>
          </Group>
        </ActionBar>
      )}
      {isSaved && <Toast onFaded={() => setSaved(false)}>{t("scheme.saved")}</Toast>}
      {asked && (
        <SaveDialog
          {...{ project, asked }}
          onClose={() => setAsked(undefined)}
          onSaved={() => {
            setSaved(true);
            if (asked.undo) return;
            choose(row?.label.name.trim());
            setDraft(undefined);
          }}
        />
      )}
    </>
  );
}
