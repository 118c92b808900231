/** An OBJ file as an effect. Mote reads the geometry itself, so only the material's texture has to be found. */
import type { JsonObject } from "../model/json";
import { baseName, isImageName, resolvePath } from "../model/paths";
import type { Library } from "./library";
import { modelEffect, type Point } from "./modelEffect";
import type { Absent, Converted, Job } from "./types";

/** What follows each use of a keyword. */
const statements = (bytes: Uint8Array | undefined, keyword: string) =>
  [...new TextDecoder().decode(bytes).matchAll(new RegExp(`^[ \\t]*${keyword}[ \\t]+(.*\\S)`, "gm"))].map(
    ([, rest = ""]) => rest,
  );

export function convertObj(library: Library, { path, files, scale = 1 }: Job): Converted {
  const [name, obj] = [baseName(path), files.get(path) ?? new Uint8Array()];
  library.checkMesh(name, obj);
  const [sources, made] = [new Map([[path, obj]]), new Map([[name, obj]])];
  const [absent, warnings]: [Absent[], string[]] = [[], []];
  const read = (wanted: string) => {
    const bytes = files.get(wanted);
    if (bytes) sources.set(wanted, bytes);
    else absent.push({ path: wanted });
    return bytes;
  };

  const images = statements(obj, "mtllib").flatMap((written) => {
    const mtl = resolvePath(path, written);
    const bytes = read(mtl);
    if (!bytes) warnings.push(`${baseName(mtl)} was not found, so the model has no texture`);
    if (statements(bytes, "Kd").length > 0) warnings.push("its materials' colours are left out");
    // Options come before the file's name, which may hold spaces.
    const options = /^(-\w+(\s+(-?[\d.]+|on|off)(?=\s))*\s+)*/;
    return statements(bytes, "map_Kd").map((rest) => resolvePath(mtl, rest.replace(options, "")));
  });
  const [image, ...others] = new Set(images.filter(isImageName));
  const look: JsonObject = image ? { texture: baseName(image) } : {};
  const texture = image && read(image);
  if (image && texture) made.set(baseName(image), texture);
  if (others.length > 0)
    warnings.push("only its first texture is used; export it as glTF to keep a texture for each part");

  const points = statements(obj, "v").map(
    (rest) => rest.split(/\s+/, 3).map((word) => scale * parseFloat(word.replace(",", ".")) || 0) as Point,
  );
  Object.assign(look, { blend: "cutout", lit: 1, mesh: { type: "model", model: name, sides: "both" } });
  const text = modelEffect(path, [look], points, scale);
  return { text, files: made, warnings, effectNames: [], scale, sources, absent };
}
