/** An effect's emitters as a tree. The file lists them flat, and a parent names its children in `sub_emitters`. */
import { asList, asObject, sameJson, type Json, type JsonObject } from "../json";

/** A row of the tree. An emitter with several parents has one under each. */
export interface TreeNode {
  id: string;
  /** In the file's `emitters`. */
  index: number;
  parent?: number;
  level: number;
  /** The emitter's main row, which has its children, is under another parent. */
  isAlias: boolean;
  children: TreeNode[];
}

export interface Hierarchy {
  emitters: JsonObject[];
  /** For each emitter, in the file's order and with no repeats. */
  parents: number[][];
  children: number[][];
  roots: TreeNode[];
  nodes: ReadonlyMap<string, TreeNode>;
}

/** The longest chain of sub-emitters that the loader takes. */
export const MAX_DEPTH = 16;

export const subEmittersOf = (emitter: Json | undefined) =>
  asList(asObject(emitter).sub_emitters).map(asObject);

/** Most edits change no link. Their effects share one set of rows, which spares the tree its work. */
let latest: Hierarchy | undefined;

function build(emitters: JsonObject[]): Hierarchy {
  const named = new Map<Json | undefined, number>();
  emitters.forEach(({ name }, index) => {
    if (typeof name === "string" && !named.has(name)) named.set(name, index);
  });
  const children = emitters.map((emitter) =>
    [...new Set(subEmittersOf(emitter).flatMap((sub) => named.get(sub.emitter) ?? []))].sort((a, b) => a - b),
  );
  if (latest && sameJson(latest.children, children)) return { ...latest, emitters };
  const parents = emitters.map((): number[] => []);
  children.forEach((list, parent) => list.forEach((child) => parents[child]?.push(parent)));

  const nodes = new Map<string, TreeNode>();
  const visit = (index: number, level: number, parent?: number): TreeNode => {
    const isAlias = nodes.has(String(index));
    const id = isAlias ? `${index} under ${parent ?? ""}` : String(index);
    const node: TreeNode = { id, index, parent, level, isAlias, children: [] };
    nodes.set(id, node);
    if (!isAlias) node.children = (children[index] ?? []).map((child) => visit(child, level + 1, index));
    return node;
  };
  const roots = parents.flatMap((list, index) => (list.length === 0 ? [visit(index, 0)] : []));
  // A cycle has no root. The loader refuses it, and its rows are needed to mend it.
  for (const index of emitters.keys()) if (!nodes.has(String(index))) roots.push(visit(index, 0));
  return (latest = { emitters, parents, children, roots, nodes });
}

const known = new WeakMap<JsonObject, Hierarchy>();

export function hierarchyOf(effect: JsonObject): Hierarchy {
  const found = known.get(effect) ?? build(asList(effect.emitters).map(asObject));
  known.set(effect, found);
  return found;
}

export const mainNode = ({ nodes }: Hierarchy, index: number | undefined) => nodes.get(String(index));

/** The rows under an emitter, or with none, those at the top level. */
export const childrenOf = (hierarchy: Hierarchy, parent: number | undefined) =>
  mainNode(hierarchy, parent)?.children ?? hierarchy.roots;

/** The emitter, and all that it leads to through `links`, which is a hierarchy's `children` or `parents`. */
export function reachable(links: number[][], index: number): Set<number> {
  const found = new Set([index]);
  // A Set's iterator also visits what the loop adds.
  for (const each of found) for (const next of links[each] ?? []) found.add(next);
  return found;
}

/** The number of links in the longest chain from an emitter. */
export function longestChain(links: number[][], start: number): number {
  const lengths = new Map<number, number>();
  const from = (index: number): number => {
    if (!lengths.has(index)) {
      lengths.set(index, 0); // ends a cycle
      lengths.set(index, Math.max(0, ...(links[index] ?? []).map((next) => from(next) + 1)));
    }
    return lengths.get(index) ?? 0;
  };
  return from(start);
}

/** The emitter and its descendants, but for those that an emitter outside them also triggers. */
export function ownedSubtree({ children, parents }: Hierarchy, index: number): Set<number> {
  const owned = new Set([index]);
  for (const each of owned)
    for (const child of children[each] ?? [])
      if (parents[child]?.every((parent) => owned.has(parent))) owned.add(child);
  return owned;
}

/** The rows from top to bottom, without those inside a folded one. */
export const visibleRows = (rows: TreeNode[], isFolded: (node: TreeNode) => boolean): TreeNode[] =>
  rows.flatMap((node) => [node, ...(isFolded(node) ? [] : visibleRows(node.children, isFolded))]);
