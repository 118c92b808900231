/** Converts another tool's effect, or a model, into an effect with its files. This runs in the worker. */
import { isNumbers, parseObject, valueAt } from "../model/json";
import { baseName, isMeshName, resolvePath } from "../model/paths";
import type { Library } from "./library";
import { convertObj } from "./objModel";
import { hasExtension, isGltfName, standIns } from "./sources";
import { ConversionError, type Absent, type Converted, type Job } from "./types";

/** Metres for a pixel or a centimetre. It makes a typical 2D effect a few metres across. */
const SMALL_UNIT = 0.01;

/** Ogre has no fixed unit. An effect that is best seen from over 100 units away is taken to be in centimetres. */
function isInCentimetres(path: string, text: string): boolean {
  const preview = parseObject(text)?.preview;
  const [eye, target] = [valueAt(preview, ["eye"]), valueAt(preview, ["target"])];
  if (!hasExtension(path, [".particle"]) || !isNumbers(eye) || !isNumbers(target)) return false;
  return Math.hypot(...eye.map((each, axis) => each - (target[axis] ?? 0))) > 100;
}

/** The library reports the path of an image that it lacks. Only its warning tells of an Ogre material. */
function absentFiles(job: Job, inputs: string[], warnings: string[]): Absent[] {
  const files = inputs
    .filter((path) => !job.files.has(path))
    .map((path) => {
      const name = baseName(path);
      return { path, label: warnings.some((warning) => warning.includes(name)) ? name : undefined };
    });
  const materials = warnings.flatMap((warning) => {
    const [, name] =
      /material (.+) is in no \.material file|inherits from (.+), which was not found/
        .exec(warning)
        ?.filter(Boolean) ?? [];
    const path = resolvePath(job.path, `${name?.replace(/\W/g, "_") ?? ""}.material`);
    return name ? [{ path, label: `the .material file with ${name}` }] : [];
  });
  return [...files, ...materials];
}

function convertEffect(library: Library, job: Job): Converted {
  const scale = job.scale ?? 1;
  const { inputs, is2d, ...result } = library.convert(job.files, job.path, job.effectName, job.prefix, scale);
  if (job.scale === undefined && (is2d || isInCentimetres(job.path, result.text)))
    return convertEffect(library, { ...job, scale: SMALL_UNIT });
  const sources = new Map([...job.files].filter(([path]) => inputs.includes(path)));
  return { ...result, scale, sources, absent: absentFiles(job, inputs, result.warnings) };
}

async function convertOnce(library: Library, job: Job): Promise<Converted> {
  if (isGltfName(job.path)) return (await import("./gltf")).convertGltf(library, job);
  return isMeshName(job.path) ? convertObj(library, job) : convertEffect(library, job);
}

/** Tries again for as long as other files fill gaps, since a material that is found names a texture in turn. */
export async function convert(library: Library, job: Job): Promise<Converted> {
  const spare = new Map([...job.spare, ...job.files]);
  for (let files = job.files; ;) {
    const outcome = await convertOnce(library, { ...job, files }).catch((error: unknown) => {
      if (error instanceof ConversionError) return error;
      throw error;
    });
    const absent = (outcome instanceof ConversionError ? outcome.failure : outcome).absent ?? [];
    const before = files;
    files = new Map([...standIns(job.path, absent, spare), ...files]);
    if (files.size > before.size) continue;
    if (outcome instanceof ConversionError) throw outcome;
    return outcome;
  }
}
