import "@mantine/core/styles.css";
import "@mantine/dropzone/styles.css";
import "../ui/global.css";
import "../features/editor/editor.css"; // before the kinds' style sheets, which refine it

import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router";

import { queryClient } from "../api/queries";
import { restoreLanguage } from "../i18n";
import { KindsContext } from "../ui/kind";
import { theme, variables } from "../ui/theme";
import { KINDS } from "./kinds";
import { router } from "./routes";

restoreLanguage();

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
      <KindsContext value={KINDS}>
        <RouterProvider router={router} />
      </KindsContext>
    </QueryClientProvider>
  </MantineProvider>,
);
