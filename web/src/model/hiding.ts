import { asList, asObject, pathText, type Json } from "./json";
import { fieldOf, listsOf, type ListField } from "./schema";
import type { Editor } from "./store";

const ZERO = "hidden in the editor";

/** Whether a list's items are things in the scene. */
export const canHide = (list: ListField) => fieldOf(list.shape, "position") !== undefined;

/** The text to play. A hidden emitter is made clear and goes on running, since others may be born of it, and since
 * their random numbers go by their place in the list. Other hidden items are left out. */
export function withoutHidden({ shape, value, hidden }: Editor): string {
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
  return JSON.stringify(shown);
}
