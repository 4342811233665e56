import "./project.css";

import { Alert, Container, Stack, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link, useLocation, useNavigationType, useParams } from "react-router";

import { projectQuery } from "../api/queries";
import type { Project } from "../api/types";
import { useFreshScheme } from "../api/useScheme";
import { UnsentEdits } from "../features/editor/UnsentEdits";
import { NOTHING_LEFT } from "../features/editor/useItemNavigation";
import { PredictionNotice } from "../ui/jobs/PredictionNotice";
import { useKind } from "../ui/kind";
import { Loaded } from "../ui/Loaded";
import { Toast } from "../ui/Toast";
import { BarButton } from "./Next";
import { type Page, type Place, placesOf } from "./places";
import { useLocale } from "./strings";

export function ProjectPage() {
  const { id, page } = useParams();
  // Its counts move as colleagues work.
  const project = useQuery({ ...projectQuery(Number(id)), refetchInterval: 20_000 });
  const { refetch } = project;
  useEffect(() => void refetch({ cancelRefetch: false }), [page, refetch]);
  return <Loaded query={project}>{(data) => <Places key={data.id} project={data} />}</Loaded>;
}

function Places({ project }: { project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { state, key } = useLocation();
  const isNews = useNavigationType() === "PUSH"; // and not a reload, or Back
  const wanted = useParams().page;
  const isWanted = ({ name }: Page) => name === wanted;
  const places = placesOf(project.role);
  const place = places.find(({ pages }) => pages.some(isWanted)) ?? places[0];
  const page = place.pages.find(isWanted) ?? place.pages[0];
  useFreshScheme(project.id, project.scheme_digest);
  useDocumentTitle(t("common.pageTitle", { page: project.name }));

  /** A place in which this person has one page goes by that page's name. */
  function titleOf({ name, pages }: Place) {
    if (name === "texts") return kind.t("items");
    return pages.length > 1 ? t(`places.${name}`) : t(`pages.${pages[0].name}`);
  }
  const link = ({ name }: Page, title: string, isCurrent: boolean) => (
    <Link key={name} to={`/projects/${project.id}/${name}`} aria-current={isCurrent || undefined}>
      {title}
    </Link>
  );
  return (
    <>
      <div className="project-bar">
        <Container size="lg">
          <Title order={1} size="h4" className="user-text" lineClamp={1} title={project.name}>
            {project.name}
          </Title>
          <nav className="places" aria-label={t("menu.places")}>
            {places.map((one) => link(one.pages[0], titleOf(one), one === place))}
          </nav>
          {page.name !== "items" && (
            <BarButton project={project} isReview={page.name === "review"} />
          )}
        </Container>
      </div>
      <Container size="lg" pt="sm" pb="xl">
        <Stack>
          {place.pages.length > 1 && (
            <nav className="pages" aria-label={titleOf(place)}>
              {place.pages.map((one) => link(one, t(`pages.${one.name}`), one === page))}
            </nav>
          )}
          {isNews && state === NOTHING_LEFT && <Toast key={key}>{t("queue.empty")}</Toast>}
          {project.is_archived && <Alert>{t("queue.archived")}</Alert>}
          <UnsentEdits />
          {["texts", "models"].includes(place.name) && <PredictionNotice project={project} />}
          {page.sections.map((Section, at) => (
            <Section key={`${page.name} ${at}`} project={project} />
          ))}
        </Stack>
      </Container>
    </>
  );
}
