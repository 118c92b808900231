import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { startLibrary, type CreateModule } from "./src/import/library.ts";

const built = (name: string) => new URL(`../build-web/web/${name}`, import.meta.url);
const { default: createImporter } = (await import(built("importer.mjs").href)) as { default: CreateModule };
const importer = await startLibrary(createImporter, readFileSync(built("importer.wasm")));

const checks = { moduleLevelDirective: false, bundlerTimings: false };

export default defineConfig({
  base: "./", // so that the built folder works at any address
  resolve: {
    alias: {
      "mote-engine": fileURLToPath(built("engine.js")),
      "mote-importer": fileURLToPath(built("importer.mjs")),
    },
  },
  define: { IMPORT_FORMATS: JSON.stringify(importer.formats()) },
  // The glTF and Draco packages import these only when they run in Node.js.
  worker: { format: "es", rolldownOptions: { external: ["node:fs", "node:path"], checks } },
  server: { fs: { allow: [".."] } },
  build: {
    outDir: "../build-web/editor",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { checks },
    license: { fileName: "licenses.md" },
  },
});
