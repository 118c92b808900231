import { ConversionError, type Converted, type Failure, type Job } from "./types";

/** Each conversion has a worker of its own, so that it can be stopped, and its memory is given back. */
export function convertInWorker(job: Job, signal: AbortSignal): Promise<Converted> {
  const worker = new Worker(new URL("./convert.worker.ts", import.meta.url), { type: "module" });
  return new Promise<Converted>((resolve, reject) => {
    signal.onabort = () => reject(signal.reason as Error);
    worker.onerror = () => reject(new Error("The converter could not be loaded. Reload: your work is kept."));
    worker.onmessage = ({ data }: MessageEvent<Converted | Failure>) =>
      "message" in data ? reject(new ConversionError(data)) : resolve(data);
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
