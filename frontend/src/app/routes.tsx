import { createBrowserRouter } from "react-router";

import { AccountPage } from "../features/accounts/AccountPage";
import { JoinPage } from "../features/accounts/JoinPage";
import { ResetPage } from "../features/accounts/ResetPage";
import { CorrectionPage } from "../features/correcting/CorrectionPage";
import { Log } from "../features/log/Log";
import { ProjectsPage } from "../features/projects/ProjectsPage";
import { OwnStatement } from "../features/statements/Statements";
import { SystemPage } from "../features/system/SystemPage";
import { InboxPage } from "../features/talk/Inbox";
import { ErrorPage } from "./ErrorPage";
import { ItemPage } from "./ItemPage";
import { PageLayout } from "./PageLayout";
import { ProjectPage } from "./ProjectPage";

export const router = createBrowserRouter([
  {
    element: <PageLayout />,
    errorElement: <ErrorPage reason="crashed" />,
    children: [
      { path: "/", element: <ProjectsPage /> },
      { path: "/projects/:id/:page?", element: <ProjectPage /> },
      { path: "/items/:id", element: <ItemPage /> },
      { path: "/items/:id/review", element: <ItemPage isReview /> },
      { path: "/items/:id/text", element: <CorrectionPage /> },
      { path: "/inbox", element: <InboxPage /> },
      {
        path: "/account",
        element: (
          <AccountPage>
            <OwnStatement />
          </AccountPage>
        ),
      },
      {
        path: "/system",
        element: (
          <SystemPage>
            <Log />
          </SystemPage>
        ),
      },
      { path: "/join/:secret", element: <JoinPage /> },
      { path: "/reset/:secret", element: <ResetPage /> },
      { path: "*", element: <ErrorPage reason="notFound" /> },
    ],
  },
]);
