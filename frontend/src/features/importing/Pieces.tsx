import { Text } from "@mantine/core";

import { characters } from "../../ui/offsets";
import { useLocale } from "./strings";
import type { Piece } from "./types";

/** What is left out of one text, and why. */
export function Pieces({ pieces }: { pieces: Piece[] }) {
  const { t, say } = useLocale();
  return (
    <dl className="pieces user-text">
      {pieces.map(({ reason, text, length, is_in_item }, at) => (
        <div key={at}>
          <dt>{say(reason)}</dt>
          <dd>
            <span lang="zh">{text}</span>
            {is_in_item && length > characters(text).length && (
              <Text span size="xs" c="dimmed">
                {t("leftOut.rest", { length })}
              </Text>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
