/** Where the view differs from the file: in what is hidden, and in the textures that only a game has. */
import { asList, asObject, pathText, type Json } from "./json";
import { baseName, isImageName, type Project } from "./project";
import { fieldOf, listsOf, type ListField } from "./schema";
import type { Editor } from "./store";

const ZERO = "hidden in the editor";

/** Whether a list's items are things in the scene. */
export const canHide = (list: ListField) => fieldOf(list.shape, "position") !== undefined;

/** A hidden emitter is made clear and goes on running, since others may be born of it, and since
 * their random numbers go by their place in the list. Other hidden items are left out. */
function withoutHidden({ shape, value, hidden }: Editor): Json {
  if (hidden.size === 0) return value;
  const shown = {
    ...value,
    parameters: [...asList(value.parameters), { name: ZERO, value: 0 }],
  } as typeof value;
  for (const list of listsOf(shape).filter((each) => canHide(each) && each.key in value)) {
    shown[list.key] = asList(value[list.key]).flatMap((item, index): Json[] => {
      if (!hidden.has(pathText([list.key, index]))) return [item];
      if (!fieldOf(list.shape, "bindings")) return [];
      const bindings = [...asList(asObject(item).bindings), { parameter: ZERO, scales: "alpha" }];
      return [{ ...asObject(item), bindings }];
    });
  }
  return shown;
}

/** For `host:banner`, an image named `banner` if there is one. */
export function standIn({ files }: Project, texture: string): string {
  if (!texture.startsWith("host:")) return texture;
  const named = (path: string) => `host:${baseName(path).replace(/\.\w+$/, "")}` === texture;
  return [...files.keys()].filter(isImageName).find(named) ?? "builtin:glow";
}

/** The text to play, if that is not the file's own. */
export function shownText(editor: Editor): string | undefined {
  if (editor.hidden.size === 0 && !editor.project.text.includes("host:")) return undefined;
  return JSON.stringify(withoutHidden(editor), (key, value: Json) =>
    key === "texture" && typeof value === "string" ? standIn(editor.project, value) : value,
  );
}
