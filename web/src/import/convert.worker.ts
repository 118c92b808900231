/** Runs one conversion, so that it never holds up the page. */
import create from "mote-importer";
import wasm from "../../../build-web/web/importer.wasm?url";
import { convert } from "./convert";
import { startLibrary } from "./library";
import { ConversionError, type Converted, type Failure, type Job } from "./types";

async function run(job: Job): Promise<Converted | Failure> {
  try {
    return await convert(await startLibrary(create, await (await fetch(wasm)).arrayBuffer()), job);
  } catch (error) {
    if (error instanceof ConversionError) return error.failure;
    return { message: `${job.path}: ${error instanceof Error ? error.message : String(error)}` };
  }
}

self.onmessage = async ({ data }: MessageEvent<Job>) => self.postMessage(await run(data));
