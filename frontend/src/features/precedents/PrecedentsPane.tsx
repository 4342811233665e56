import { Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";

import { PrecedentList } from "../../ui/cases/PrecedentList";
import { useDesk, useSubject } from "../../ui/desk";
import { SidePane } from "../../ui/SidePane";
import { useLocale } from "./strings";

const PAUSE_MS = 150; // so that moving quickly through a tree sends no requests

export function PrecedentsPane() {
  const { t } = useLocale();
  const { show } = useDesk();
  const { work, labels, spot } = useSubject();
  const [settled] = useDebouncedValue(spot, PAUSE_MS);
  return (
    <SidePane title={t("panes.precedents")} onClose={() => show(undefined)}>
      {spot && spot.about !== "passage" ? (
        <>
          <Text size="sm" fw={600} className="user-text">
            {spot.name}
          </Text>
          {settled === spot && (
            <PrecedentList {...{ work, labels }} place={spot.place} shape={spot.shape} />
          )}
        </>
      ) : (
        <Text size="sm" c="dimmed">
          {t("precedents.select")}
        </Text>
      )}
    </SidePane>
  );
}
