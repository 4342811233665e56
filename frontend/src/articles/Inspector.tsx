import { Button, Group, Kbd, List, Stack, Text, Title } from "@mantine/core";

import type { Node, Span } from "../api/types";
import { useLocale } from "../i18n";
import { ALL, dissolve, group, LEFT, RIGHT, setCenter, setRelation } from "./tree/edits";
import { find, parentOf, show, spanOf } from "./tree/spans";
import { useRelations } from "./useRelations";

const CATEGORIES = ["Coordination", "Causality", "Elaboration"] as const;

interface Props {
  nodes: Node[];
  onChange: (nodes: Node[]) => void;
}

/** What can be done with the selected node or paragraphs. */
export function Inspector({ selected, ...props }: Props & { selected?: Span }) {
  const { t } = useLocale();
  if (!selected) return <Help />;
  const node = find(props.nodes, selected);
  return (
    <>
      <Title order={2} size="h5">
        {t(selected[0] < selected[1] ? "article.paragraphs" : "article.paragraph", {
          span: show(selected),
        })}
      </Title>
      {node ? (
        <NodeControls node={node} {...props} />
      ) : selected[0] < selected[1] ? (
        <Button
          flex="none"
          onClick={() => props.onChange(group(props.nodes, selected))}
          rightSection={<Kbd size="xs">G</Kbd>}
        >
          {t("tree.group")}
        </Button>
      ) : (
        <Text size="sm" c="dimmed">
          {t("tree.extend")}
        </Text>
      )}
    </>
  );
}

function NodeControls({ node, nodes, onChange }: Props & { node: Node }) {
  const { t } = useLocale();
  const { relations, nameOf } = useRelations();
  const span = spanOf(node);
  const isNary = node.children.length > 2;
  const choice = { variant: "default", className: "choice" };
  const centers = [
    [LEFT, show(node.children[0])],
    [RIGHT, show(node.children[1])],
    [ALL, t("tree.all")],
  ] as const;
  return (
    <>
      {CATEGORIES.map((category) => (
        <div key={category} role="group" aria-label={t(`tree.categories.${category}`)}>
          <Text size="xs" c="dimmed" mb={4}>
            {t(`tree.categories.${category}`)}
          </Text>
          <Group gap={4}>
            {relations
              .filter((relation) => relation.category === category)
              .map((relation) => (
                <Button
                  key={relation.name}
                  {...choice}
                  size="compact-sm"
                  aria-pressed={relation.name === node.relation}
                  disabled={isNary && !relation.nary}
                  onClick={() => onChange(setRelation(nodes, span, relation))}
                >
                  {nameOf(relation.name)}
                </Button>
              ))}
          </Group>
        </div>
      ))}
      {isNary ? (
        <Text size="sm" c="dimmed">
          {t("tree.nary")}
        </Text>
      ) : (
        <div>
          <Text size="xs" c="dimmed" mb={4}>
            {t("tree.nucleus")}
          </Text>
          <Button.Group aria-label={t("tree.nucleus")}>
            {centers.map(([center, name]) => (
              <Button
                key={center}
                {...choice}
                size="xs"
                flex={1}
                aria-pressed={center === node.center}
                onClick={() => onChange(setCenter(nodes, span, center))}
              >
                {name}
              </Button>
            ))}
          </Button.Group>
        </div>
      )}
      <Button
        flex="none"
        variant="default"
        onClick={() => onChange(dissolve(nodes, span))}
        rightSection={<Kbd size="xs">Delete</Kbd>}
      >
        {t(parentOf(nodes, span) ? "tree.dissolve" : "tree.takeApart")}
      </Button>
    </>
  );
}

function Help() {
  const { t } = useLocale();
  return (
    <Stack gap="xs">
      <Title order={2} size="h5">
        {t("tree.help.title")}
      </Title>
      <List size="sm" spacing={6}>
        {(["label", "group", "read", "saving"] as const).map((tip) => (
          <List.Item key={tip}>{t(`tree.help.${tip}`)}</List.Item>
        ))}
      </List>
    </Stack>
  );
}
