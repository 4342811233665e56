import { Button, Chip, Group, Input, NativeSelect, NumberInput, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { membersQuery } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { refreshItems } from "../../api/useMetadata";
import { usePeople } from "../../api/usePeople";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { Outcome } from "../../ui/Outcome";
import { PickTable } from "./PickTable";
import { useLocale } from "./strings";
import type { ItemFilter, Way } from "./types";

const WAYS: Way[] = ["random", "doubt", "disagreement", "length", "rare", "variety"];
const USUAL_COUNT = 20;
const MAX_COUNT = 1000;
const TYPING_PAUSE_MS = 400;

interface Props {
  project: Project;
  filter: ItemFilter;
  onClose: () => void;
}

/** Picks the next texts among those that the list's filter matches, and shares them out. */
export function PickDialog({ project, filter, onClose }: Props) {
  const { t } = useLocale();
  const path = byId(project.id);
  const [typed, setTyped] = useState<number | string>(USUAL_COUNT);
  const [count] = useDebouncedValue(Number(typed), TYPING_PAUSE_MS);
  const [way, setWay] = useState(WAYS[0]);
  const body = { count, way, filter };
  const picked = useQuery({
    queryKey: ["picks", project.id, body],
    queryFn: () => unwrap(api.POST("/api/projects/{id}/picks/preview/", { ...path, body })),
    enabled: count > 0,
    gcTime: 0,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false, // what is shared out is what was shown
  });
  const team = usePeople(project);
  const members = useQuery(membersQuery(project.id)).data ?? [];
  const annotators = members.filter(({ role }) => role === "annotator");
  const [chosen, setChosen] = useState<number[]>();
  const people = chosen ?? (annotators.length ? annotators : team).map(({ user }) => user);
  const items = picked.data?.picks.map(({ id }) => id) ?? [];
  const share = useCreate({
    send: (body: Schemas["SharingRequest"], headers) =>
      unwrap(api.POST("/api/projects/{id}/picks/", { ...path, headers, body })),
    onSuccess: () => refreshItems(project.id),
  });
  const isCurrent = count === Number(typed) && !picked.isPlaceholderData;
  const isLocked = share.isPending || share.isSuccess;
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  return (
    <Dialog title={t("pick.title")} size={820} keys={{}} onClose={onClose}>
      <Stack gap="sm">
        <Group align="start" gap="sm">
          <NumberInput
            data-autofocus
            w={110}
            label={t("pick.count")}
            min={1}
            max={MAX_COUNT}
            allowDecimal={false}
            allowNegative={false}
            clampBehavior="strict"
            disabled={isLocked}
            value={typed}
            onChange={setTyped}
          />
          <NativeSelect
            flex={1}
            label={t("pick.way")}
            description={t(`pick.hints.${way}`)}
            inputWrapperOrder={["label", "input", "description"]}
            data={WAYS.map((value) => ({ value, label: t(`pick.ways.${value}`) }))}
            disabled={isLocked}
            value={way}
            onChange={(event) => setWay(WAYS[event.target.selectedIndex])}
          />
        </Group>
        <Loaded query={picked}>
          {({ picks, pool, duplicates, unread }) => (
            <Stack gap="xs" opacity={isCurrent ? 1 : 0.5} aria-busy={!isCurrent}>
              <Text size="sm">
                {[
                  t("pick.pool", { picked: picks.length, pool }),
                  isCurrent && picks.length < Math.min(count, pool) && t("pick.fewer"),
                  isFiltered && t("pick.filtered"),
                  duplicates && t("pick.duplicates", { count: duplicates }),
                  unread && t("pick.unread", { count: unread }),
                ]
                  .filter(Boolean)
                  .join(t("pick.space"))}
              </Text>
              {picks.length > 0 && <PickTable project={project} picks={picks} />}
            </Stack>
          )}
        </Loaded>
        <ErrorAlert error={share.error} />
        {share.data ? (
          <Shared shares={share.data} count={items.length} onClose={onClose} />
        ) : (
          <Group justify="space-between" align="end">
            <Input.Wrapper
              flex={1}
              role="group"
              aria-label={t("pick.people")}
              labelElement="div"
              label={t("pick.people")}
              description={t("pick.peopleHint")}
            >
              <Chip.Group
                multiple
                value={people.map(String)}
                onChange={(ids) => setChosen(ids.map(Number))}
              >
                <Group gap={6} mt={6}>
                  {team.map(({ user, username }) => (
                    <Chip key={user} value={`${user}`} size="xs" variant="light">
                      {username}
                    </Chip>
                  ))}
                </Group>
              </Chip.Group>
            </Input.Wrapper>
            <Button
              disabled={!(isCurrent && items.length && people.length)}
              loading={share.isPending}
              onClick={() => share.mutate({ items, people })}
            >
              {t("pick.share", { count: items.length })}
            </Button>
          </Group>
        )}
      </Stack>
    </Dialog>
  );
}

function Shared(props: { shares: Schemas["PersonsShare"][]; count: number; onClose(): void }) {
  const { shares, count, onClose } = props;
  const { t } = useLocale();
  const given = shares
    .filter(({ items }) => items.length)
    .map(({ username, items }) => t("pick.given", { username, count: items.length }))
    .join(t("erase.comma"));
  const passed = count - new Set(shares.flatMap(({ items }) => items)).size;
  return (
    <Outcome isFailure={!given} onClose={onClose}>
      {[given && t("pick.shared", { given }), passed && t("pick.passed", { count: passed })]
        .filter(Boolean)
        .join(t("pick.space"))}
    </Outcome>
  );
}
