import { Button } from "@mantine/core";
import { Link } from "react-router";

import { useLocale } from "../../ui/passageStrings";
import { useUnsavedText } from "../../ui/unsavedText";
import { Notice } from "./SaveNotice";

/** Leads back to changes of the text that were left unsaved. */
export function UnsavedTextNotice({ item }: { item: number }) {
  const { t } = useLocale();
  const { obstacle, discard } = useUnsavedText(item);
  if (!obstacle) return null;
  return (
    <Notice color="orange" text={obstacle}>
      <Button size="xs" component={Link} to={`/items/${item}/text`}>
        {t("unsaved.show")}
      </Button>
      <Button size="xs" variant="default" onClick={discard}>
        {t("unsaved.discard")}
      </Button>
    </Notice>
  );
}
