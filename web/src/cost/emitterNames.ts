/** Finds the outline's item for each of the playing effect's emitters. */
import type { Dependencies } from "../model/dependencies";
import { asList, asObject, pathText, type Json, type Path } from "../model/json";
import { baseName, resolvePath } from "../model/paths";

export interface EmitterName {
  name: string;
  /** The emitter itself, or the child effect that it is part of. */
  item: Path;
}

const nameOf = (emitter: Json, index: number) => {
  const { name } = asObject(emitter);
  return typeof name === "string" && name ? name : `emitter ${index + 1}`;
};

/** In the engine's order: an effect's own emitters, then each child's. A hidden child does not play. `limit` is
 * how many there are, and ends the search in files that include each other. */
export function emitterNames({ effects }: Dependencies, hidden: ReadonlySet<string>, limit: number) {
  const found: EmitterName[] = [];
  const visit = (ancestors: string[], file: string, child?: Path) => {
    const { emitters, children } = effects.get(file)?.value ?? {};
    const prefix = child ? `${baseName(file).replace(/\.json$/, "")}: ` : "";
    asList(emitters).forEach((emitter, index) =>
      found.push({ name: prefix + nameOf(emitter, index), item: child ?? ["emitters", index] }),
    );
    asList(children).forEach((each, index) => {
      const [item, name] = [child ?? ["children", index], asObject(each).file];
      if (typeof name !== "string" || hidden.has(pathText(item)) || found.length >= limit) return;
      const path = resolvePath(file, name);
      if (!ancestors.includes(path)) visit([...ancestors, path], path, item);
    });
  };
  visit([""], "");
  return found;
}
