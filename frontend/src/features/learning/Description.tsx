import { Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { nameSettings } from "./settings";
import { useLocale } from "./strings";
import type { ModelVersion } from "./types";

/** Where a version came from. */
export function Description({ project, version }: { project: Project; version: ModelVersion }) {
  const { t, when } = useLocale();
  const kind = useKind(project.kind);
  const { parent_number: parent, trained_on: count, starter, source } = version;
  const origins = {
    starter: t(starter ? "models.namedStarter" : "models.starter", { starter }),
    trained: kind.t(parent ? "origin" : "fresh", { parent, count }),
    uploaded: t("models.uploaded"),
    imported: source,
    language_model: source,
  };
  return (
    <div className="user-text">
      <Text size="sm">{origins[version.origin]}</Text>
      <Text size="xs" c="dimmed">
        {[when(version.created_at), nameSettings(version)].filter(Boolean).join(" · ")}
      </Text>
      {Boolean(version.opinions_learned) && (
        <Text size="xs" c="dimmed">
          {t("models.opinionsLearned", { count: version.opinions_learned })}
        </Text>
      )}
      {version.trained_on_reserved > 0 && !version.is_deleted && (
        <Text size="xs" c="red.9">
          {t("models.reserved", { count: version.trained_on_reserved })}
        </Text>
      )}
    </div>
  );
}
