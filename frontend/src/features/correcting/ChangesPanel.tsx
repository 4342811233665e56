import { Alert, Button, Divider, Group, List, Stack, Text } from "@mantine/core";

import { ErrorAlert } from "../../ui/ErrorAlert";
import { MaskForm } from "./MaskForm";
import { useLocale } from "./strings";
import type { ItemText, Preview, Step } from "./types";
import type { Correction } from "./useCorrection";

/** The unsaved changes, what saving them would do to people's work, and Save. */
export function ChangesPanel({ text, correction }: { text: ItemText; correction: Correction }) {
  const { t, say } = useLocale();
  const { preview, steps, outdated, isBusy, typing } = correction;
  const back = { variant: "default", disabled: !steps.length || isBusy || Boolean(typing) };
  return (
    <Stack component="aside" gap="sm">
      {text.actions.includes("mask") && (
        <>
          <MaskForm {...{ text, correction }} />
          <Divider />
        </>
      )}
      <Text size="sm" fw={600}>
        {t("changes.title")}
      </Text>
      {outdated && <Outdated steps={outdated} onDiscard={correction.discard} />}
      {preview ? (
        <>
          <List type="ordered" size="sm" listStyleType="decimal">
            {preview.descriptions.map((description, at) => (
              <List.Item key={at}>{say(description)}</List.Item>
            ))}
          </List>
          <Effects preview={preview} />
        </>
      ) : (
        <Text size="sm" c="dimmed">
          {t("changes.none")}
        </Text>
      )}
      <ErrorAlert error={correction.error} />
      <Button
        flex="none"
        disabled={!preview?.is_change || (correction.isHeld && !correction.isSaving)}
        loading={correction.isSaving}
        onClick={correction.save}
      >
        {t("changes.save")}
      </Button>
      <Group gap="xs" grow>
        <Button {...back} onClick={correction.undo}>
          {t("changes.undo")}
        </Button>
        <Button {...back} onClick={correction.discard}>
          {t("changes.discard")}
        </Button>
      </Group>
    </Stack>
  );
}

function Effects({ preview }: { preview: Preview }) {
  const { t, isChinese } = useLocale();
  const { carried, returned, restored, losing, other_parts } = preview;
  const whose = (work: Preview["returned"]) => ({
    work: work
      .map(({ author, is_review }) =>
        t(`whose.${!author ? "imported" : is_review ? "approval" : "answer"}`, { author }),
      )
      .join(isChinese ? "、" : ", "),
  });
  const lines = preview.is_change
    ? [
        carried > 0 && t("effects.carried", { count: carried }),
        restored.length > 0 && t("effects.restored", whose(restored)),
        other_parts > 0 && t("effects.parts", { count: other_parts }),
        preview.drops_original && t("effects.original"),
      ]
    : [t("effects.nothing")];
  return (
    <>
      {lines.filter(Boolean).map((line, at) => (
        <Text key={at} size="sm" c="dimmed">
          {line}
        </Text>
      ))}
      {losing > 0 && (
        <Alert color="orange" p="xs" flex="none">
          {t("effects.losing", { count: losing })}
        </Alert>
      )}
      {returned.length > 0 && (
        <Alert color="orange" p="xs" flex="none" className="user-text">
          {t("effects.returned", whose(returned))}
        </Alert>
      )}
    </>
  );
}

/** They are not applied to the newer text, where they could undo someone's mask. */
function Outdated({ steps, onDiscard }: { steps: Step[]; onDiscard: () => void }) {
  const { t } = useLocale();
  return (
    <Alert color="orange" p="xs" flex="none" className="user-text">
      {t("outdated.notice")}
      <List type="ordered" size="sm" my="xs" listStyleType="decimal">
        {steps.map((step, at) => (
          <List.Item key={at}>{t(`outdated.${step.action}`, { replace: step })}</List.Item>
        ))}
      </List>
      <Button size="xs" variant="default" onClick={onDiscard}>
        {t("outdated.discard")}
      </Button>
    </Alert>
  );
}
