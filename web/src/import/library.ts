/** mote-import in WebAssembly. Its calls block, so the page runs them in a worker. */
import type { Files } from "../model/project.ts";
import { ConversionError, type Failure, type Format } from "./types.ts";

interface Hooks {
  wasmBinary: ArrayBuffer | Uint8Array;
  locateFile: (name: string) => string;
  findFile: (path: string) => Uint8Array | undefined;
  listFolder: (folder: string) => string[];
  onFormat: (name: string, extension: string) => void;
  onInput: (path: string) => void;
  onOutput: (name: string, bytes: Uint8Array) => void;
  onWarning: (text: string) => void;
  onEffectName: (name: string) => void;
  onError: (message: string, unsupported: boolean) => void;
}

type Argument = string | number | null;

interface Module {
  ccall(name: string, returns: "number", types: string[], values: Argument[]): number;
}

export type CreateModule = (hooks: Hooks) => Promise<Module>;

/** The entries of each folder, where a folder's name ends in a slash. */
function foldersOf(files: Files): Map<string, string[]> {
  const folders = new Map<string, Set<string>>();
  for (const path of files.keys())
    for (const { 0: entry, index } of path.matchAll(/[^/]+\/?/g)) {
      const folder = path.slice(0, index);
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(entry));
    }
  return new Map([...folders].map(([folder, entries]) => [folder, [...entries]]));
}

/** What one call reads, and what it has handed back. */
const newCall = (files: Files) => ({
  files,
  folders: foldersOf(files),
  formats: [] as Format[],
  inputs: new Set<string>(),
  outputs: new Map<string, Uint8Array>(),
  warnings: [] as string[],
  effectNames: [] as string[],
  failure: undefined as Failure | undefined,
});

export type Library = Awaited<ReturnType<typeof startLibrary>>;

/** Each call throws a ConversionError if it fails. */
export async function startLibrary(create: CreateModule, wasmBinary: Hooks["wasmBinary"]) {
  let now = newCall(new Map());
  const module = await create({
    wasmBinary,
    locateFile: (name) => name,
    findFile: (path) => now.files.get(path),
    listFolder: (folder) => now.folders.get(folder) ?? [],
    onFormat: (name, extension) => now.formats.push({ name, extension }),
    onInput: (path) => now.inputs.add(path),
    onOutput: (name, bytes) => now.outputs.set(name, bytes),
    onWarning: (text) => now.warnings.push(text),
    onEffectName: (name) => now.effectNames.push(name),
    onError: (message, unsupported) => (now.failure = { message, unsupported }),
  });

  function call(name: string, files: Files, ...values: Argument[]) {
    now = newCall(files);
    const types = values.map((value) => (typeof value === "string" ? "string" : "number"));
    const returned = module.ccall(`importer_${name}`, "number", types, values);
    if (now.failure) throw new ConversionError(now.failure);
    return { ...now, returned };
  }

  return {
    formats: () => call("list_formats", new Map()).formats,

    /** `inputs` has the path of each file that was read, or was looked for in vain. */
    convert(files: Files, path: string, effectName: string | undefined, prefix: string, scale: number) {
      const { inputs, outputs, warnings, effectNames, returned } = call(
        "convert",
        files,
        ...[path, effectName ?? null, prefix, scale],
      );
      const text = new TextDecoder().decode(outputs.get(""));
      outputs.delete("");
      return { text, files: outputs, warnings, effectNames, inputs: [...inputs], is2d: returned !== 0 };
    },

    checkMesh: (name: string, obj: Uint8Array) => void call("check_mesh", new Map([[name, obj]]), name),

    /** A PNG that a cutout cuts at this alpha, unless the image will do as it is. */
    fitCutoff: (image: Uint8Array, cutoff: number) =>
      call("fit_cutoff", new Map([["image", image]]), "image", cutoff).outputs.get(""),
  };
}
