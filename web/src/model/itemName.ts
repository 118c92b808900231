import { valueAt, type Json } from "./json";
import { baseName } from "./paths";
import type { ObjectSchema } from "./schema";

/** Its name, or else what best tells it from the others. */
export function itemName(shape: ObjectSchema, item: Json | undefined, index: number): string {
  const [name, text, file, texture] = [["name"], ["text"], ["file"], ["look", "texture"]].map((path) => {
    const found = valueAt(item, path);
    return typeof found === "string" ? found : "";
  });
  return (
    name ||
    text ||
    baseName(file ?? "") ||
    `${baseName(texture ?? "").replace(/^\w+:/, "") || shape.title} ${index + 1}`
  );
}
