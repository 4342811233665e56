import { NativeSelect, NumberInput, SimpleGrid, TextInput } from "@mantine/core";

import type { Project } from "../../api/types";
import { useUser } from "../../api/useUser";
import { ALL_LAYERS, nameLayers } from "./settings";
import { useLocale } from "./strings";
import type { Recipe, Training } from "./types";

const RECIPES = ["fast", "paper"] as const;
const LAYERS = [0, 1, 2, 4, ALL_LAYERS];
const NUMBERS = [
  { name: "epochs", min: 1, max: 200 },
  { name: "seed", min: 0, max: 2 ** 31 - 1 },
] as const;

interface Props {
  project: Project;
  recipe: Recipe;
  layers: number;
  onChange: (name: keyof Training, value: string | number) => void;
}

export function TrainingFields({ project, recipe, layers, onChange }: Props) {
  const { t } = useLocale();
  const user = useUser();
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }} mt="xs">
      <NativeSelect
        label={t("models.recipe")}
        description={t(`models.recipeHints.${recipe}`)}
        inputWrapperOrder={["label", "input", "description"]}
        value={recipe}
        onChange={(event) => onChange("recipe", event.target.value)}
        data={RECIPES.filter((one) => project.recipes.includes(one)).map((value) => ({
          value,
          label: t(`models.recipes.${value}`),
        }))}
      />
      {NUMBERS.map(({ name, ...limits }) => (
        <NumberInput
          key={name}
          label={t(`models.${name}`)}
          placeholder={t(name === "epochs" ? "models.automatic" : "models.default")}
          onChange={(value) => onChange(name, value)}
          allowDecimal={false}
          hideControls
          {...limits}
        />
      ))}
      {recipe === "paper" && (
        <NativeSelect
          label={t("models.layers")}
          value={layers}
          onChange={(event) => onChange("tuned_layers", Number(event.target.value))}
          data={[...new Set([...LAYERS, layers])].map((count) => ({
            value: String(count),
            label: nameLayers(count),
          }))}
        />
      )}
      {user?.is_superuser && (
        <TextInput
          label={t("models.encoder")}
          description={t("models.encoderHint")}
          inputWrapperOrder={["label", "input", "description"]}
          onChange={(event) => onChange("encoder", event.target.value.trim())}
        />
      )}
    </SimpleGrid>
  );
}
