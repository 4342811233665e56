import { type Action, useActions } from "../../ui/actions";
import { BarButton } from "./BarButton";
import { useLocale } from "./strings";

export interface View extends Action {
  isShown: boolean;
}

/** The ways in which a kind shows an item. A single one needs no button. */
export function Views({ views }: { views: View[] }) {
  const { t } = useLocale();
  useActions(t("palette.views"), views.length > 1 ? views : [], { order: 10 });
  if (views.length < 2) return null;
  return (
    <div className="views" role="group" aria-label={t("palette.views")}>
      {views.map(({ name, isShown, run }) => (
        <BarButton key={name} aria-pressed={isShown} disabled={!run} onClick={run}>
          {name}
        </BarButton>
      ))}
    </div>
  );
}
