/** Reads a glTF model from the job's files, and never from the network. */
import { Logger, PlatformIO, type Document, type GLTF } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { baseName, resolvePath } from "../model/paths";
import type { Files } from "../model/project";
import { ConversionError } from "./types";

/** Where the model at `owner` expects the file that it names by this URI. */
export function pathOfUri(owner: string, uri: string): string {
  const decoded = uri.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (hex) => parseInt(hex, 16))),
  );
  return resolvePath(owner, /^\w+:|^\//.test(decoded) ? baseName(decoded) : decoded);
}

/** A file that is absent reads as empty, so that all of them are known before any is missed. */
class FilesIO extends PlatformIO {
  readonly wanted = new Set<string>();

  constructor(
    private readonly main: string,
    private readonly files: Files,
  ) {
    super();
  }

  protected readURI(path: string, type: "view"): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(path: string, type: "text"): Promise<string>;
  protected readURI(path: string, type: "view" | "text"): Promise<Uint8Array | string> {
    this.wanted.add(path);
    // The copy starts a buffer of its own, so its numbers are aligned.
    const bytes = this.files.get(path)?.slice() ?? new Uint8Array();
    return Promise.resolve(type === "view" ? bytes : new TextDecoder().decode(bytes));
  }

  protected resolve(_: string, uri: string): string {
    return pathOfUri(this.main, uri);
  }

  protected dirname(): string {
    return "";
  }
}

const NUMBER_KEYS = /^(translation|rotation|scale|matrix|weights|offset|alphaCutoff|\w+Factor)$/;
const NODE_LENGTHS = { translation: 3, rotation: 4, scale: 3, matrix: 16 };

/** A JavaScript exporter writes NaN as null, which the library would read as 0. */
function keyWithBadNumbers(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  for (const [key, inner] of Object.entries(value) as [string, unknown][]) {
    if (NUMBER_KEYS.test(key) && ![inner].flat().every(Number.isFinite)) return key;
    const found = key === "extras" ? undefined : keyWithBadNumbers(inner);
    if (found) return found;
  }
  return undefined;
}

function checkNumbers({ nodes = [], meshes, materials }: GLTF.IGLTF): void {
  const bad = keyWithBadNumbers([nodes, meshes, materials]);
  if (bad) throw new Error(`"${bad}" holds something that is not a number`);
  for (const node of nodes)
    for (const [key, length] of Object.entries(NODE_LENGTHS) as [keyof typeof NODE_LENGTHS, number][])
      if (node[key] && node[key].length !== length)
        throw new Error(`"${key}" must be a list of ${length} numbers`);
}

/** Also returns the files that it read. An image that is absent has no bytes. */
export async function readGltf(path: string, files: Files): Promise<[Document, Files]> {
  const io = new FilesIO(path, files)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS);
  const damaged = (cause: unknown): never => {
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new ConversionError({ message: `${path}: not a glTF 2.0 model that can be read: ${why}` });
  };
  const parsed = await io.readAsJSON(path).catch(damaged);
  try {
    checkNumbers(parsed.json);
  } catch (cause) {
    damaged(cause);
  }
  const { buffers = [], extensionsUsed = [] } = parsed.json;
  const absent = buffers
    .flatMap(({ uri }) => (uri && parsed.resources[uri]?.length === 0 ? [pathOfUri(path, uri)] : []))
    .filter((each) => !files.has(each))
    .map((each) => ({ path: each, label: baseName(each) }));
  if (absent.length > 0) throw new ConversionError({ message: `${path} lacks its geometry`, absent });
  for (const { uri, byteLength } of buffers)
    if (uri && (parsed.resources[uri]?.length ?? 0) < byteLength) damaged(`${baseName(uri)} is cut short`);

  if (extensionsUsed.includes("KHR_draco_mesh_compression"))
    io.registerDependencies({ "draco3d.decoder": await (await import("./draco")).startDraco() });
  if (extensionsUsed.includes("EXT_meshopt_compression")) {
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    await MeshoptDecoder.ready;
    io.registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  }
  const document = await io.readJSON(parsed).catch(damaged);
  return [document, new Map([...files].filter(([each]) => io.wanted.has(each)))];
}
