import { t } from "./strings";
import type { ModelVersion } from "./types";

export const ALL_LAYERS = -1;

type Settings = Pick<ModelVersion, "recipe" | "encoder" | "tuned_layers" | "epochs" | "seed">;

export const nameLayers = (count: number) =>
  count > 0 ? t("models.topLayers", { count }) : t(count ? "models.allLayers" : "models.noLayers");

/** A version's settings, or those that a run was given, in a few words. */
export function nameSettings({ recipe, encoder, tuned_layers, epochs, seed }: Partial<Settings>) {
  return [
    recipe && t("models.recipeUsed", { name: t(`models.recipes.${recipe}`) }),
    encoder?.split("/").at(-1),
    tuned_layers && tuned_layers > 0 && nameLayers(tuned_layers),
    epochs && t("models.epochsRun", { count: epochs }),
    typeof seed === "number" && `${t("models.seed")} ${seed}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
