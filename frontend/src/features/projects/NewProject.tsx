import { Button, Checkbox, Modal, NativeSelect, Radio, Stack, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, unwrap } from "../../api/client";
import type { Scheme } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { Form } from "../../ui/Form";
import { useKinds } from "../../ui/kind";
import { SchemeSelect } from "../../ui/SchemeSelect";
import { useLocale } from "./strings";
import type { NewProjectRequest } from "./types";

export function NewProject(props: { opened: boolean; onClose: () => void }) {
  const { t, say } = useLocale();
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const kinds = useKinds();
  const [kind, setKind] = useState(kinds[0]);
  const [options, setOptions] = useState(kind.projectOptions?.defaults ?? {});
  const [starter, setStarter] = useState("");
  const [scheme, setScheme] = useState<Scheme>();
  const [hasStarter, setHasStarter] = useState(true);
  const starters = useQuery({
    queryKey: ["starters"],
    queryFn: () => unwrap(api.GET("/api/starters/")),
    enabled: props.opened,
  });
  const others = starters.data?.filter((one) => one.kind === kind.name) ?? [];
  function choose(name: string) {
    const chosen = kinds.find((one) => one.name === name) ?? kind;
    setKind(chosen);
    setOptions(chosen.projectOptions?.defaults ?? {});
    setStarter("");
    setScheme(undefined);
  }
  function start(name: string) {
    setStarter(name);
    const ofStarter = others.find((one) => one.name === name)?.options;
    setOptions({ ...kind.projectOptions?.defaults, ...ofStarter });
  }
  const create = useCreate({
    send: (body: NewProjectRequest, headers) =>
      unwrap(api.POST("/api/projects/", { body, headers })),
    onSuccess: (project) => navigate(`/projects/${project.id}/import`),
  });
  return (
    <Modal
      {...props}
      title={t("projects.new")}
      closeButtonProps={{ "aria-label": t("common.close") }}
    >
      <Form
        onSubmit={() =>
          create.mutate({
            ...options,
            name,
            kind: kind.name,
            has_starter: hasStarter,
            starter,
            scheme,
          })
        }
      >
        <TextInput
          label={t("common.name")}
          value={name}
          onChange={(event) => setName(event.target.value)}
          error={create.error?.message}
          maxLength={100}
          data-autofocus
        />
        <Radio.Group value={kind.name} onChange={choose} label={t("projects.kind")}>
          <Stack mt="xs" gap="xs">
            {kinds.map((one) => (
              <Radio
                key={one.name}
                value={one.name}
                label={one.t("name")}
                description={one.t("about")}
              />
            ))}
          </Stack>
        </Radio.Group>
        {others.length > 0 && (
          <NativeSelect
            label={t("projects.starter")}
            value={starter}
            disabled={!hasStarter}
            onChange={(event) => start(event.target.value)}
            data={[
              { value: "", label: t("projects.usualStarter") },
              ...others.map((one) => ({ value: one.name, label: say(one.title) })),
            ]}
          />
        )}
        {kind.projectOptions && (
          <kind.projectOptions.Fields
            value={options}
            onChange={(changes) => setOptions({ ...options, ...changes })}
          />
        )}
        <SchemeSelect
          kind={kind.name}
          label={t("projects.scheme")}
          nothing={t("projects.usualStarter")}
          value={scheme}
          onChange={setScheme}
        />
        <Checkbox
          label={t("projects.noModel")}
          description={t("projects.noModelHint")}
          checked={!hasStarter}
          onChange={(event) => setHasStarter(!event.target.checked)}
        />
        <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
          {t("common.create")}
        </Button>
      </Form>
    </Modal>
  );
}
