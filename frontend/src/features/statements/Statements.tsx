import { Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { IconArrowLeft, IconDownload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { useUser } from "../../api/useUser";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";
import { Lines, Totals } from "./tables";
import { month } from "./time";

/** Everyone's, for an admin. A name opens that person's. */
export function Statements({ project }: { project: Project }) {
  const { t } = useLocale();
  const [person, setPerson] = useState<number>();
  return (
    <Statement title={t("statement.everyone")} {...{ project, person }} onChoose={setPerson}>
      {person && (
        <Button
          variant="default"
          leftSection={<IconArrowLeft size={16} />}
          onClick={() => setPerson(undefined)}
        >
          {t("statement.back")}
        </Button>
      )}
    </Statement>
  );
}

/** The person's own, in any of their projects. */
export function OwnStatement() {
  const { t } = useLocale();
  const user = useUser();
  const [chosen, setChosen] = useState<number>();
  const { data: projects = [] } = useQuery({
    queryKey: ["projects"],
    queryFn: () => unwrap(api.GET("/api/projects/")),
  });
  const project = projects.find(({ id }) => id === chosen) ?? projects.at(0);
  if (!project || !user) return null;
  return (
    <Statement title={t("statement.own")} project={project} person={user.id}>
      <NativeSelect
        label={t("statement.project")}
        w={180}
        data={projects.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={project.id}
        onChange={(event) => setChosen(Number(event.target.value))}
      />
    </Statement>
  );
}

interface Props {
  title: string;
  project: Project;
  person?: number;
  onChoose?: (person: number) => void;
  /** Controls to stand before the dates. */
  children: ReactNode;
}

function Statement({ title, project, person, onChoose, children }: Props) {
  const { t } = useLocale();
  const sizeName = useKind(project.kind).t("size");
  const [dates, setDates] = useState(() => month(0));
  // A year that is being typed passes through 0002, 0020 and 0202.
  const isValid = "1971" < dates.first && dates.first <= dates.last && dates.last < "3000";
  const range = { ...dates, zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const params = { path: { id: project.id }, query: { ...range, person } };
  const statements = useQuery({
    queryKey: ["projects", project.id, "statements", params.query],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/statements/", { params })),
    enabled: isValid,
  });
  const search = new URLSearchParams({ ...range, ...(person && { person: String(person) }) });
  const download = isValid && (
    <Button
      size="xs"
      variant="default"
      component="a"
      href={`/api/projects/${project.id}/statements/csv/?${search.toString()}`}
      download
      leftSection={<IconDownload size={14} />}
    >
      {t("statement.csv")}
    </Button>
  );
  return (
    <Panel title={title} hint={t("statement.hint")} action={download}>
      <Group align="end" gap="xs">
        {children}
        {(["first", "last"] as const).map((end) => (
          <TextInput
            key={end}
            type="date"
            label={t(`statement.${end}`)}
            value={dates[end]}
            onChange={(event) => setDates({ ...dates, [end]: event.target.value })}
          />
        ))}
        <Button.Group>
          {(["thisMonth", "lastMonth"] as const).map((name, ago) => (
            <Button key={name} variant="default" onClick={() => setDates(month(ago))}>
              {t(`statement.${name}`)}
            </Button>
          ))}
        </Button.Group>
      </Group>
      {isValid ? (
        <Loaded query={statements}>
          {(found) => (
            <>
              {found.length > 0 && (
                <Totals
                  statements={found}
                  sizeName={sizeName}
                  onChoose={person ? undefined : onChoose}
                />
              )}
              {(person !== undefined || found.length === 0) && (
                <Lines lines={found.flatMap(({ lines }) => lines)} sizeName={sizeName} />
              )}
            </>
          )}
        </Loaded>
      ) : (
        <Text size="sm" role="status">
          {t("statement.badDates")}
        </Text>
      )}
    </Panel>
  );
}
