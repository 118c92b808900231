/** "Find a key". */
import type { Field } from "./schema";

/** Words that other tools use, with the format's own. */
const SYNONYMS: Record<string, string[]> = {
  opacity: ["alpha", "color"],
  transparency: ["alpha", "color"],
  transparent: ["alpha", "color"],
  alpha: ["color"],
  tint: ["color"],
  gradient: ["color over", "color along"],
  death: ["lifetime"],
  die: ["death", "lifetime"],
  emission: ["rate", "burst"],
  spawn: ["birth", "rate", "burst"],
  fade: ["color over"],
  decal: ["surface"],
  lod: ["detail", "hand over"],
  noise: ["turbulence"],
  damping: ["drag"],
  image: ["texture"],
  sprite: ["texture", "flipbook"],
  animation: ["flipbook"],
  scale: ["size"],
  angle: ["rotation", "spread"],
  subemitter: ["sub emitter"],
};

const normalize = (text: string) =>
  text
    .toLowerCase()
    .replace(/[-_\s]+/g, " ")
    .replaceAll("colour", "color");

/** Whether each word of the search is in the key's name, its help or its choices. */
function hasWords(field: Field, search: string): boolean {
  const text = normalize([field.key, field.help, ...(field.kind === "choice" ? field.names : [])].join(" "));
  return normalize(search)
    .split(" ")
    .every((word) => {
      // A word that is still being typed finds what it will find when it is whole.
      const others = Object.entries(SYNONYMS).filter(([usual]) => word.length >= 3 && usual.startsWith(word));
      return [word, ...others.flatMap(([, own]) => own)].some((each) => text.includes(each));
    });
}

const matchesInside = (field: Field, search: string): boolean =>
  "shape" in field && field.shape.fields.some((each) => matches(each, search));

/** Itself, or through a key inside it. */
export const matches = (field: Field, search: string): boolean =>
  hasWords(field, search) || matchesInside(field, search);

/** The search that applies to the keys inside a group. A group that is asked for by its name shows them all, and so
 * does one that only its own help matches. */
export function searchWithin(field: Field, search: string): string {
  const isNamed = hasWords({ ...field, help: "" }, search);
  return !isNamed && matchesInside(field, search) ? search : "";
}
