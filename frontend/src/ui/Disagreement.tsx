import { Text } from "@mantine/core";

import { useLocale } from "../i18n";

/** The local model is the source without a name. */
export function useSourceName() {
  const { t } = useLocale();
  return (source: string) => source || t("opinions.local");
}

/** What each source of a draft makes of one place, where they differ. */
export function Disagreement({ views }: { views?: { source: string; says: string }[] }) {
  const { t } = useLocale();
  const nameOf = useSourceName();
  if (!views?.length) return null;
  return (
    <div role="note" aria-label={t("opinions.differ")} className="user-text">
      <Text size="xs" fw={600}>
        {t("opinions.differ")}
      </Text>
      {views.map(({ source, says }, at) => (
        <Text key={at} size="xs">
          {t("opinions.view", { source: nameOf(source), says })}
        </Text>
      ))}
    </div>
  );
}
