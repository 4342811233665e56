import "./review.css";

import { Alert, Button, Group, Stack, Text, Title } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { useState } from "react";

import type { Work } from "../../api/types";
import { useActions } from "../../ui/actions";
import { authorsOf, SendBack } from "./SendBack";
import { useLocale } from "./strings";
import type { Difference, Review } from "./useReview";

interface Props<D extends Difference> {
  work: Work;
  review: Review<D>;
  editing: { restore(labels: Work["labels"]): unknown };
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
  const sendBack = authorsOf(work).length > 0 && {
    name: t("review.sendBack"),
    run: () => setReturning(true),
  };
  useActions(t("common.review"), [
    ...(review.current?.sides ?? []).map((_, side) => ({
      name: t("review.take", { name: work.answers[side].username }),
      keys: `${side + 1}`,
      run: () => review.choose(at, side),
    })),
    { name: t("review.nextDifference"), keys: "arrowdown j", run: () => go(at + 1) },
    { name: t("review.previousDifference"), keys: "arrowup k", run: () => go(at - 1) },
    sendBack,
  ]);
  const isProposed = work.answers.some((one) => one.is_proposal);
  const swayed = isProposed ? [] : work.answers.filter((one) => !one.is_independent);
  const namesOf = (sides: number[]) =>
    sides.map((side) => work.answers[side].username).join(t("review.comma"));
  function takeAll(side: number) {
    editing.restore(work.answers[side].labels);
    review.choseAll(side);
  }
  return (
    <Stack component="aside" gap={10}>
      <Group gap={6} wrap="nowrap">
        <Alert color={review.obstacle ? "orange" : "jade"} py={5} px={8} flex={1}>
          {review.obstacle ?? t(differences.length ? "review.decided" : "review.same")}
        </Alert>
        {sendBack && (
          <Button size="xs" px={8} flex="none" variant="default" onClick={sendBack.run}>
            {sendBack.name}
          </Button>
        )}
      </Group>
      {isProposed && <Text size="xs">{t("review.proposed")}</Text>}
      {work.answers.length > 1 && swayed.length > 0 && (
        <Text size="xs" className="user-text">
          {t("review.swayed", { names: swayed.map((one) => one.username).join(t("review.comma")) })}
        </Text>
      )}
      {differences.length > 0 && (
        <Group gap={4} role="group" aria-label={t("review.takeAll")}>
          <Text size="xs" c="dimmed">
            {t("review.takeAll")}
          </Text>
          {work.answers.map(({ username }, side) => (
            <Button key={side} size="compact-xs" variant="default" onClick={() => takeAll(side)}>
              {username}
            </Button>
          ))}
        </Group>
      )}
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
            {alike(difference).map(([side, ...others]) => (
              <button
                key={side}
                data-tone={side ? "second" : "first"}
                aria-pressed={sides[side].holds && !isOpen}
                onClick={() => review.choose(index, side)}
              >
                <small className="user-text">
                  {namesOf([side, ...others])}
                  {sides[side].holds && !isOpen && <IconCheck size={14} aria-hidden />}
                  {index === at && <kbd className="key">{side + 1}</kbd>}
                </small>
                <span className="user-text">{sides[side].content}</span>
              </button>
            ))}
            {!sides.some(({ holds }) => holds) && <Text size="xs">{t("review.own")}</Text>}
          </section>
        );
      })}
      <Text size="xs" c="dimmed">
        {t("review.help")}
      </Text>
      {isReturning && (
        <SendBack
          spots={differences.flatMap(({ spot }) => spot ?? [])}
          {...{ work, onSentBack }}
          onClose={() => setReturning(false)}
        />
      )}
    </Stack>
  );
}

/** The sides that say the same, together, in the order of their first. */
function alike({ sides }: Difference): number[][] {
  const firsts = sides.map(({ value }, side) =>
    value === undefined ? side : sides.findIndex((other) => other.value === value),
  );
  return [...new Set(firsts)].map((first) =>
    [...sides.keys()].filter((at) => firsts[at] === first),
  );
}
