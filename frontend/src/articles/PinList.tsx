import { Anchor, CloseButton, Group, Stack, Text } from "@mantine/core";
import { IconPinFilled } from "@tabler/icons-react";
import { useState } from "react";

import { once } from "../ui/once";
import { useLocale } from "./strings";
import { show } from "./tree/spans";
import type { Pin, Span } from "./types";
import { useRelations } from "./useRelations";
import type { Tree } from "./useTree";

/** How many pins are listed at first: the newest. */
const LISTED = 20;
const SIDES = ["left", "right", "all"] as const;

/** Puts a pin into words. */
export function usePinText() {
  const { t } = useLocale();
  const { nameOf } = useRelations();
  return ({ children, relation, center, ...pin }: Pin) => {
    const span = show(pin.span);
    if (relation) return t("pins.relation", { span, relation: nameOf(relation) });
    if (center) return t(`pins.${SIDES[center - 1]}`, { span });
    if (children) return t("pins.children", { span, children: children.map(show).join(" | ") });
    return t("pins.node", { span });
  };
}

export function PinList(props: { tree: Tree; pins: Pin[]; onPick: (span: Span) => void }) {
  const { t } = useLocale();
  const describe = usePinText();
  const [listed, setListed] = useState(LISTED);
  if (!props.pins.length) return null;
  const earlier = props.pins.length - listed;
  return (
    <Stack component="section" gap={0} aria-label={t("pins.title")}>
      <Text size="xs" c="dimmed">
        {t("pins.title")}
      </Text>
      {earlier > 0 && (
        <Anchor component="button" size="xs" ta="left" onClick={() => setListed(2 * listed)}>
          {t("pins.earlier", { count: earlier })}
        </Anchor>
      )}
      {props.pins.slice(-listed).map((pin, at) => (
        <Group key={at} gap={6} wrap="nowrap">
          <IconPinFilled size={13} aria-hidden />
          <Anchor
            component="button"
            size="sm"
            c="dark"
            ta="left"
            flex={1}
            onClick={() => props.onPick(pin.span)}
          >
            {describe(pin)}
          </Anchor>
          <CloseButton
            size={24}
            aria-label={t("pins.release", { pin: describe(pin) })}
            title={t("pins.release", { pin: describe(pin) })}
            onClick={once(() => props.tree.release([pin]))}
          />
        </Group>
      ))}
    </Stack>
  );
}
