import "@mantine/core/styles.css";
import "@mantine/dropzone/styles.css";
import "./i18n";
import "./shell/global.css";

import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { createRoot } from "react-dom/client";
import { createBrowserRouter, RouterProvider } from "react-router";

import { queryClient } from "./api/queries";
import { ProjectPage } from "./projects/ProjectPage";
import { ProjectsPage } from "./projects/ProjectsPage";
import { AccountPage } from "./session/AccountPage";
import { JoinPage } from "./session/JoinPage";
import { ResetPage } from "./session/ResetPage";
import { DeadEnd } from "./shell/DeadEnd";
import { Shell } from "./shell/Shell";
import { theme, variables } from "./shell/theme";
import { SystemPage } from "./system/SystemPage";
import { ItemPage } from "./work/ItemPage";

const router = createBrowserRouter([
  {
    element: <Shell />,
    errorElement: <DeadEnd reason="crashed" />,
    children: [
      { path: "/", element: <ProjectsPage /> },
      { path: "/projects/:id/:tab?", element: <ProjectPage /> },
      { path: "/items/:id", element: <ItemPage /> },
      { path: "/items/:id/review", element: <ItemPage isReview /> },
      { path: "/account", element: <AccountPage /> },
      { path: "/system", element: <SystemPage /> },
      { path: "/join/:secret", element: <JoinPage /> },
      { path: "/reset/:secret", element: <ResetPage /> },
      { path: "*", element: <DeadEnd reason="notFound" /> },
    ],
  },
]);

// The content security policy admits a style element by this: Mantine's, and its scroll lock's.
const nonce = document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? "";
setNonce(nonce);

createRoot(document.getElementById("root") as HTMLElement).render(
  <MantineProvider
    theme={theme}
    cssVariablesResolver={variables}
    forceColorScheme="light"
    getStyleNonce={() => nonce}
  >
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </MantineProvider>,
);
