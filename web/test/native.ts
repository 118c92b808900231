/** The native build, against which the web's is checked. */
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const inRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const GALLERY = readdirSync(inRoot("effects/gallery")).filter((name) => name.endsWith(".json"));

const built = (program: string) => join(process.env.MOTE_NATIVE ?? inRoot("build"), program);

/** Returns what it prints. */
export const native = (program: string, args: string[], cwd?: string) =>
  execFileSync(built(program), args, { cwd, encoding: "utf8" });

const scratch = mkdtempSync(join(tmpdir(), "mote-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Writes the files into a new folder, and returns its path. */
export function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(scratch, "files-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Each effect among the files must pass `mote check`. */
export function check(files: Record<string, string | Uint8Array>): void {
  const effects = Object.keys(files).filter((name) => name.endsWith(".json"));
  const { status, stderr } = spawnSync(built("mote"), ["check", ...effects], {
    cwd: folderWith(files),
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr.replace(/^.*: ok\n/gm, ""));
}

/** The PNG file that `mote render` makes of an effect. */
export async function rendered(effect: object, options: string[]): Promise<Buffer> {
  const cwd = folderWith({ "a.json": JSON.stringify(effect) });
  await promisify(execFile)(built("mote"), ["render", "a.json", "-o", "a.png", ...options], { cwd });
  return readFileSync(join(cwd, "a.png"));
}

/** One pixel, as an uncompressed 24-bit TGA. */
export const image = (red: number, green: number, blue: number) =>
  Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, blue, green, red);
