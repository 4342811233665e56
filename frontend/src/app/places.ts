import type { ComponentType } from "react";

import type { Project, Role } from "../api/types";
import { AuditTab } from "../features/audit/AuditTab";
import { AgreementTab } from "../features/dashboard/AgreementTab";
import { ProgressTab } from "../features/dashboard/ProgressTab";
import { GuidelineTab } from "../features/guideline/GuidelineTab";
import { ImportTab } from "../features/importing/ImportTab";
import { Phrases } from "../features/importing/Phrases";
import { ItemsTab } from "../features/items/ItemsTab";
import { ReviewTab } from "../features/items/ReviewTab";
import { AutoRetraining } from "../features/learning/AutoRetraining";
import { KindOptions } from "../features/learning/KindOptions";
import { ModelsTab } from "../features/learning/ModelsTab";
import { ProjectLog } from "../features/log/Log";
import { LanguageModel } from "../features/opinions/LanguageModel";
import { Sources } from "../features/opinions/Sources";
import { ProjectSettings } from "../features/projects/ProjectSettings";
import { ReleasesTab } from "../features/releases/ReleasesTab";
import { SchemeTab } from "../features/schemes/SchemeTab";
import { SearchTab } from "../features/search/SearchTab";
import { Statements } from "../features/statements/Statements";
import { AgreementIntervals } from "../features/statistics/AgreementIntervals";
import { StatisticsTab } from "../features/statistics/StatisticsTab";
import { Invitations } from "../features/team/Invitations";
import { Members } from "../features/team/Members";
import { QueueSettings } from "../features/team/QueueSettings";
import { TutorSettings } from "../features/tutor/TutorSettings";
import { NextForYou } from "./Next";
import type { PageName, PlaceName } from "./strings";

const EVERYONE: Role[] = ["annotator", "reviewer", "admin"];
const REVIEWERS: Role[] = ["reviewer", "admin"];
const ADMINS: Role[] = ["admin"];

export interface Page {
  /** The last part of its address. */
  name: PageName;
  roles: Role[];
  /** What it shows, from the top down. */
  sections: ComponentType<{ project: Project }>[];
}

export interface Place {
  name: PlaceName;
  pages: Page[];
}

/** A project has one place for each job. Something new becomes a section of one of their pages. */
const PLACES: Place[] = [
  {
    name: "texts",
    pages: [
      { name: "items", roles: EVERYONE, sections: [NextForYou, ItemsTab] },
      { name: "import", roles: ADMINS, sections: [ImportTab] },
      { name: "progress", roles: REVIEWERS, sections: [ProgressTab] },
    ],
  },
  {
    name: "quality",
    pages: [
      { name: "agreement", roles: REVIEWERS, sections: [AgreementTab, AgreementIntervals] },
      { name: "review", roles: REVIEWERS, sections: [ReviewTab] },
      { name: "search", roles: EVERYONE, sections: [SearchTab] },
      { name: "audit", roles: REVIEWERS, sections: [AuditTab] },
    ],
  },
  { name: "models", pages: [{ name: "models", roles: ADMINS, sections: [ModelsTab, Sources] }] },
  {
    name: "publishing",
    pages: [
      { name: "releases", roles: ADMINS, sections: [ReleasesTab] },
      { name: "tables", roles: REVIEWERS, sections: [StatisticsTab] },
    ],
  },
  {
    name: "setup",
    pages: [
      { name: "team", roles: ADMINS, sections: [Members, Invitations, Statements] },
      { name: "guideline", roles: EVERYONE, sections: [GuidelineTab] },
      { name: "scheme", roles: ADMINS, sections: [SchemeTab] },
      { name: "queue", roles: ADMINS, sections: [QueueSettings, TutorSettings] },
      {
        name: "pre-annotation",
        roles: ADMINS,
        sections: [Phrases, KindOptions, AutoRetraining, LanguageModel],
      },
      { name: "settings", roles: ADMINS, sections: [ProjectSettings, ProjectLog] },
    ],
  },
];

/** The places where a role has something to do, each with only that role's pages. */
export const placesOf = (role: Role): Place[] =>
  PLACES.map(({ name, pages }) => ({
    name,
    pages: pages.filter(({ roles }) => roles.includes(role)),
  })).filter(({ pages }) => pages.length > 0);
