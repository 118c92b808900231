/** The editor's converter, run in Node.js with no worker. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { convert } from "../src/import/convert";
import { startLibrary, type CreateModule } from "../src/import/library";
import { useImporting } from "../src/import/state";
import { inRoot } from "./native";

export async function importWithoutWorker(): Promise<void> {
  const built = inRoot("build-web/web/importer");
  const module = (await import(pathToFileURL(`${built}.mjs`).href)) as { default: CreateModule };
  const library = await startLibrary(module.default, readFileSync(`${built}.wasm`));
  useImporting.setState({ formats: library.formats(), convert: (job) => convert(library, job) });
}
