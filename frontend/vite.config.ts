import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  html: { cspNonce: "{nonce}" }, // the server fills it in
  build: { outDir: "../annotate/server/frontend", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000" } } },
});
