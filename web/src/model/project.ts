/** An effect with its files. */
import type { Origin } from "../import/types";

export type Files = ReadonlyMap<string, Uint8Array>;

export interface Project {
  /** Differs each time that something is opened. */
  id: string;
  /** Of its file, without ".json". */
  name: string;
  /** With no byte-order mark, and with "\n" for a line's end. `bom` and `lineEnd` put them back. */
  text: string;
  bom: boolean;
  lineEnd: string;
  /** Textures, meshes, fonts and children, by their path from the effect. */
  files: Files;
  /** Files that arrived before anything named them, so their folder is unknown: each one's key in `files`, and
   * the path that the browser gave for it. */
  unplaced: ReadonlyMap<string, string>;
  /** If it was converted from another tool's file, or from a model. */
  origin?: Origin;
  /** From converting the models that its emitters were given since. */
  modelWarnings?: string[];
}

/** The loader's own limits, for the images and the effect files of one load. */
export const MAX_BYTES = 512 << 20;
export const MAX_EFFECT_BYTES = 64 << 20;

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function newProject(name: string, text: string, files: Files = new Map()): Project {
  return {
    id: randomId(),
    name,
    text: text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"),
    bom: text.startsWith("\uFEFF"),
    lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    files,
    unplaced: new Map(),
  };
}

export const effectBytes = ({ bom, text, lineEnd }: Project) =>
  new TextEncoder().encode((bom ? "\uFEFF" : "") + text.replaceAll("\n", lineEnd));

export function decodeEffect(path: string, bytes: Uint8Array): string {
  if (bytes.length > MAX_EFFECT_BYTES)
    throw new Error(`${path} is larger than 64 MiB, the limit for an effect.`);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8. Save it as UTF-8 and open it again.`);
  }
}

export const sameBytes = (one: Uint8Array | undefined, other: Uint8Array | undefined) =>
  one === other || (one?.length === other?.length && !!one?.every((byte, at) => byte === other?.[at]));
