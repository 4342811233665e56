import { Button, Checkbox, Group } from "@mantine/core";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import type { Work } from "../../api/types";
import { CommentDialog } from "../../ui/CommentDialog";
import { type Spot, useSubject } from "../../ui/desk";
import { useLocale } from "./strings";

/** Protected labels are among the answers, but are nobody's to redo. */
export const authorsOf = (work: Work) => work.answers.filter(({ user }) => user !== null);

export function SendBack({
  work,
  spots,
  onSentBack,
  onClose,
}: {
  work: Work;
  /** Those that the comment can point at. */
  spots: Spot[];
  onSentBack: () => void;
  onClose: () => void;
}) {
  const { t } = useLocale();
  const [chosen, setChosen] = useState(authorsOf(work).map(({ user }) => `${user}`));
  const { spot } = useSubject();
  const isListed = spots.some(({ place }) => place.join() === spot?.place.join());
  const offered = spot && !isListed ? [spot, ...spots] : spots;
  const [places, setPlaces] = useState<string[]>([]);
  const [isStale, setStale] = useState(false);
  async function send(text: string) {
    const pointed = offered
      .filter((_, at) => places.includes(`${at}`))
      .map(({ about, place }) => ({ about, place }));
    const body = { to: chosen.map(Number), text, basis: work.basis ?? undefined, spots: pointed };
    try {
      await unwrap(api.POST("/api/items/{id}/send-back/", { ...byId(work.id), body }));
    } catch (error) {
      setStale(error instanceof ApiError && error.status === 409);
      throw error;
    }
    onSentBack();
  }
  return (
    <CommentDialog
      title={t("review.sendBack")}
      hint={t("review.sendBackHint")}
      send={chosen.length && !isStale ? send : undefined}
      onClose={onClose}
    >
      <Checkbox.Group label={t("review.to")} value={chosen} onChange={setChosen}>
        <Group mt={6}>
          {authorsOf(work).map(({ user, username }) => (
            <Checkbox key={user} value={`${user}`} label={username} />
          ))}
        </Group>
      </Checkbox.Group>
      {offered.length > 0 && (
        <Checkbox.Group
          label={t("review.pointAt")}
          description={t("review.pointAtHint")}
          value={places}
          onChange={setPlaces}
        >
          <Group mt={6} mah={140} style={{ overflowY: "auto", rowGap: 8 }}>
            {offered.map(({ name }, at) => (
              <Checkbox key={at} value={`${at}`} label={name} />
            ))}
          </Group>
        </Checkbox.Group>
      )}
      {isStale && (
        <Button variant="default" onClick={() => location.reload()}>
          {t("review.reload")}
        </Button>
      )}
    </CommentDialog>
  );
}
