/** The state of importing, apart from what a project remembers. */
import { create } from "zustand";
import { baseName } from "../model/paths";
import type { Files } from "../model/project";
import { hasExtension } from "./sources";
import type { Converted, Format, Job } from "./types";

interface Importing {
  /** These two are set at startup. */
  formats: Format[];
  convert: (job: Job, signal: AbortSignal) => Promise<Converted>;
  /** Files that no effect has a use for yet, such as a material that came before its script. */
  kept: Files;
  /** A model that cannot be converted until its geometry is dropped too. */
  waiting?: { needs: string[]; resume: (more: Files) => Promise<void> };
  running?: { name: string; cancel: () => void };
  /** The id of the project whose report is shown. */
  reportFor?: string;
}

export const useImporting = create<Importing>(() => ({
  formats: [],
  convert: () => Promise.reject(new Error("There is no converter.")),
  kept: new Map(),
}));

export const formatOf = (path: string) =>
  useImporting.getState().formats.find(({ extension }) => hasExtension(path, [extension]));

/** The tools whose files open, each once. */
export const toolNames = () => [...new Set(useImporting.getState().formats.map(({ name }) => name))];

/** Returns nothing if the user cancels. */
export async function runJob(job: Job): Promise<Converted | undefined> {
  const controller = new AbortController();
  useImporting.setState({ running: { name: baseName(job.path), cancel: () => controller.abort() } });
  try {
    return await useImporting.getState().convert(job, controller.signal);
  } catch (error) {
    if (controller.signal.aborted) return undefined;
    throw error;
  } finally {
    useImporting.setState({ running: undefined });
  }
}
