import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // so that the built folder works at any address
  resolve: { alias: { "mote-engine": fileURLToPath(new URL("../build-web/web/engine.js", import.meta.url)) } },
  worker: { format: "es" },
  server: { fs: { allow: [".."] } },
  build: {
    outDir: "../build-web/editor",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { checks: { moduleLevelDirective: false, bundlerTimings: false } },
    license: { fileName: "licenses.md" },
  },
});
