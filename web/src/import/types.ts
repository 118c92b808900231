/** What the page and the converting worker send each other, and what an imported project remembers. */
import type { JsonObject } from "../model/json";
import type { Files } from "../model/project";

export interface Format {
  name: string;
  extension: string;
}

/** A file that a conversion looked for, and did not find. */
export interface Absent {
  /** Where it would be found, among the job's files. */
  path: string;
  /** What the user is asked for. Without it the user is not asked, as for an image that is also embedded. */
  label?: string;
}

export interface Job {
  /** Of the file to convert, among `files`. */
  path: string;
  files: Files;
  /** Files from other drops, whose folders are unknown. Each may stand for an absent file of its name. */
  spare: Files;
  /** Starts the names of the textures and meshes. */
  prefix: string;
  effectName?: string;
  /** Without it, one is chosen to suit the format. */
  scale?: number;
}

export interface Converted {
  text: string;
  /** The textures and meshes that `text` names. */
  files: Files;
  warnings: string[];
  /** Of all the effects in the file, if its format holds several. */
  effectNames: string[];
  scale: number;
  /** The files that were read, which are enough to convert it again. */
  sources: Files;
  absent: Absent[];
}

export interface Failure {
  message: string;
  /** The file may be of no format that Mote knows. */
  unsupported?: boolean;
  /** It cannot be converted without these. */
  absent?: Absent[];
}

export class ConversionError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** What a project was converted from, and what that gave before any edit. */
export interface Origin
  extends Pick<Job, "path" | "prefix" | "effectName">, Omit<Converted, "text" | "effectNames"> {
  value: JsonObject;
}
