import {
  Button,
  CloseButton,
  Divider,
  Group,
  Input,
  NativeSelect,
  Stack,
  Table,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { changesBetween, isFaulty, type Row, rowsOf } from "./metadataRows";
import { useLocale } from "./strings";
import type { ItemRow, Target } from "./types";
import { useBulk } from "./useBulk";
import { PARTS } from "./useFilter";
import { refreshItems } from "../../api/useMetadata";

interface Props {
  project: Project;
  item: ItemRow;
  onErase: (target: Target) => void;
  onClose: () => void;
}

export function DetailsDialog(props: Props) {
  const { project, item, onClose } = props;
  const { t } = useLocale();
  return (
    <Dialog title={t("details.title")} size={560} keys={{}} onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed" className="user-text">
          #{item.id} · {item.source}
        </Text>
        {project.is_admin && !project.is_archived ? (
          <Editing {...props} />
        ) : (
          <Reading item={item} />
        )}
        {project.is_admin && <TakingBack {...props} />}
      </Stack>
    </Dialog>
  );
}

function Reading({ item }: { item: ItemRow }) {
  const { t } = useLocale();
  const rows = [
    { key: t("items.title"), value: item.title },
    { key: t("filters.part"), value: t(`items.parts.${item.part}`) },
    ...rowsOf(item.metadata),
  ];
  return (
    <Table layout="fixed" className="user-text">
      <Table.Tbody>
        {rows.map(({ key, value }, at) => (
          <Table.Tr key={at}>
            <Table.Th w="30%">{key}</Table.Th>
            <Table.Td>{value}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Editing({ project, item, onClose }: Props) {
  const { t } = useLocale();
  const [title, setTitle] = useState(item.title);
  const [part, setPart] = useState(item.part);
  const [rows, setRows] = useState(rowsOf(item.metadata));
  const save = useMutation({
    mutationFn() {
      const body = {
        title: title === item.title ? undefined : title,
        part: part === item.part ? undefined : part,
        metadata: changesBetween(rowsOf(item.metadata), rows),
      };
      return unwrap(api.PATCH("/api/items/{id}/details/", { ...byId(item.id), body }));
    },
    onSuccess: () => refreshItems(project.id).then(onClose),
  });
  const change = (at: number, to: Partial<Row>) =>
    setRows(rows.map((row, other) => (other === at ? { ...row, ...to } : row)));
  const isReady = title.trim() && !rows.some((_, at) => isFaulty(rows, at));
  return (
    <Form gap="sm" onSubmit={() => isReady && save.mutate()}>
      <TextInput
        data-autofocus
        label={t("items.title")}
        description={t("details.titleHint")}
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
      {item.is_piece && <Text size="sm">{t("details.piece")}</Text>}
      <NativeSelect
        label={t("filters.part")}
        value={part}
        onChange={(event) => setPart(PARTS[event.target.selectedIndex])}
        data={PARTS.map((value) => ({ value, label: t(`items.parts.${value}`) }))}
      />
      <Stack gap={6}>
        <Input.Label labelElement="div">{t("details.metadata")}</Input.Label>
        {rows.map(({ key, value }, at) => (
          <Group key={at} gap={6} wrap="nowrap" align="start">
            <TextInput
              w="35%"
              aria-label={t("details.key")}
              placeholder={t("details.key")}
              value={key}
              error={isFaulty(rows, at) && t("details.badKey")}
              onChange={(event) => change(at, { key: event.target.value })}
            />
            <Textarea
              flex={1}
              autosize
              maxRows={4}
              styles={{ input: { paddingBlock: 7 } }}
              aria-label={t("details.value")}
              placeholder={t("details.value")}
              value={value}
              onChange={(event) => change(at, { value: event.target.value })}
            />
            <CloseButton
              mt={4}
              aria-label={t("details.remove", { key })}
              onClick={() => setRows(rows.filter((_, other) => other !== at))}
            />
          </Group>
        ))}
      </Stack>
      <ErrorAlert error={save.error} />
      <Group justify="space-between">
        <Button
          variant="subtle"
          size="compact-sm"
          leftSection={<IconPlus size={14} />}
          onClick={() => setRows([...rows, { key: "", value: "" }])}
        >
          {t("details.add")}
        </Button>
        <Button type="submit" disabled={!isReady} loading={save.isPending}>
          {t("common.save")}
        </Button>
      </Group>
    </Form>
  );
}

function TakingBack({ project, item, onErase, onClose }: Props) {
  const { t } = useLocale();
  const bulk = useBulk(project, onClose);
  const target = { filter: {}, items: [item.id] };
  const action = item.is_withdrawn ? "restore" : "withdraw";
  return (
    <>
      <Divider />
      <Text size="sm" c="dimmed">
        {t("details.withdrawHint")}
      </Text>
      <ErrorAlert error={bulk.error} />
      <Group gap="xs">
        <Button
          size="xs"
          variant="default"
          disabled={project.is_archived}
          loading={bulk.isPending}
          onClick={() => bulk.mutate({ action, ...target })}
        >
          {t(`bulk.${action}`)}
        </Button>
        <Button
          size="xs"
          variant="subtle"
          color="red"
          onClick={() => {
            onClose();
            onErase(target);
          }}
        >
          {t("bulk.erase")}
        </Button>
      </Group>
    </>
  );
}
