import { Text } from "@mantine/core";
import { lazy, Suspense } from "react";

import { labelNamed } from "../../api/layers";
import { useLabelGuide } from "../../api/useLabelGuide";
import { useScheme } from "../../api/useScheme";
import { HitLine } from "./HitLine";
import { useLocale } from "./strings";

const Markdown = lazy(() => import("../Markdown"));

/** What the scheme and the guideline say of a label, and its model examples. */
export function LabelEntry({ project, label }: { project: number; label: string }) {
  const { t, say } = useLocale();
  const known = labelNamed(useScheme(project), label);
  const guide = useLabelGuide(project);
  const section = guide && Object.hasOwn(guide.entries, label) && guide.entries[label];
  return (
    <div className="label-entry user-text">
      {known && !(section && section.includes(say(known.definitions))) && (
        <Text size="xs">
          {say(known.definitions)} <span className="quiet">{say(known.examples)}</span>
        </Text>
      )}
      {section && (
        <Suspense>
          <Markdown text={section} />
        </Suspense>
      )}
      {guide?.examples.map(
        ({ id, hit, note }) =>
          hit?.label === label && (
            <div key={id}>
              <Text size="xs" fw={600}>
                {t("cases.example")} <span className="quiet">{note}</span>
              </Text>
              <HitLine {...{ project, hit }} />
            </div>
          ),
      )}
    </div>
  );
}
