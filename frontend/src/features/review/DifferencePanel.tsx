import "./review.css";

import { Alert, Button, Checkbox, Group, Stack, Text, Title } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Work } from "../../api/types";
import { CommentDialog } from "../../ui/CommentDialog";
import { type Undoable, UndoRedo } from "../../ui/UndoRedo";
import { useKeys } from "../../ui/useKeys";
import { useLocale } from "./strings";
import type { Difference, Review } from "./useReview";

interface Props<D extends Difference> {
  work: Work;
  review: Review<D>;
  editing: Undoable;
  onSentBack: () => void;
}

const reveal = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "nearest" });
};

/** The differences, each with its sides to choose from. */
export function DifferencePanel<D extends Difference>({
  work,
  review,
  editing,
  onSentBack,
}: Props<D>) {
  const { t } = useLocale();
  const { differences, at, go } = review;
  const [isReturning, setReturning] = useState(false);
  const [down, up] = [() => go(at + 1), () => go(at - 1)];
  const choices = review.current?.sides.map((_, side) => [side + 1, () => review.choose(at, side)]);
  useKeys({ j: down, arrowdown: down, k: up, arrowup: up, ...Object.fromEntries(choices ?? []) });
  return (
    <Stack component="aside" gap={10}>
      <Group gap={6} wrap="nowrap">
        <UndoRedo {...editing} />
        {work.answers.length > 0 && (
          <Button size="xs" ml="auto" variant="default" onClick={() => setReturning(true)}>
            {t("review.sendBack")}
          </Button>
        )}
      </Group>
      <Alert color={review.obstacle ? "orange" : "jade"} py={6} px="sm" flex="none">
        {review.obstacle ?? t(differences.length ? "review.decided" : "review.same")}
      </Alert>
      {differences.map((difference, index) => {
        const { key, title, sides } = difference;
        const isOpen = review.isOpen(difference);
        return (
          <section
            key={key}
            className="difference"
            aria-label={title}
            aria-current={index === at || undefined}
            ref={index === at ? reveal : undefined}
          >
            <Title order={2} size="sm">
              {title}
            </Title>
            {sides.map(({ content, holds }, side) => (
              <button
                key={side}
                data-tone={side ? "second" : "first"}
                aria-pressed={holds && !isOpen}
                onClick={() => review.choose(index, side)}
              >
                <small className="user-text">
                  {work.answers[side].username}
                  {holds && !isOpen && <IconCheck size={14} aria-hidden />}
                  {index === at && <kbd className="key">{side + 1}</kbd>}
                </small>
                <span className="user-text">{content}</span>
              </button>
            ))}
            {!sides.some(({ holds }) => holds) && <Text size="xs">{t("review.own")}</Text>}
          </section>
        );
      })}
      <Text size="xs" c="dimmed">
        {t("review.help")}
      </Text>
      {isReturning && <SendBack {...{ work, onSentBack }} onClose={() => setReturning(false)} />}
    </Stack>
  );
}

function SendBack({
  work,
  onSentBack,
  onClose,
}: {
  work: Work;
  onSentBack: () => void;
  onClose: () => void;
}) {
  const { t } = useLocale();
  const [chosen, setChosen] = useState(work.answers.map(({ user }) => `${user}`));
  async function send(text: string) {
    const body = { to: chosen.map(Number), text };
    await unwrap(api.POST("/api/items/{id}/send-back/", { ...byId(work.id), body }));
    onSentBack();
  }
  return (
    <CommentDialog
      title={t("review.sendBack")}
      hint={t("review.sendBackHint")}
      send={chosen.length ? send : undefined}
      onClose={onClose}
    >
      <Checkbox.Group label={t("review.to")} value={chosen} onChange={setChosen}>
        <Group mt={6}>
          {work.answers.map(({ user, username }) => (
            <Checkbox key={user} value={`${user}`} label={username} />
          ))}
        </Group>
      </Checkbox.Group>
    </CommentDialog>
  );
}
