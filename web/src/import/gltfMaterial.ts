/** The part of a glTF material that a look can show. */
import type { Material, Texture } from "@gltf-transform/core";
import type { PBRSpecularGlossiness, Transform } from "@gltf-transform/extensions";

export interface Surface {
  /** Linear red, green, blue and alpha. */
  color: number[];
  texture: Texture | null;
  /** The attribute that holds the texture's coordinates. */
  uvName: string;
  transformUv: (uv: number[]) => [number, number];
  blended: boolean;
  /** Texels with less alpha are cut out. */
  cutoff: number;
  unlit: boolean;
  doubleSided: boolean;
}

export function surfaceOf(material: Material | null): Surface {
  const old = material?.getExtension<PBRSpecularGlossiness>("KHR_materials_pbrSpecularGlossiness");
  const info = old ? old.getDiffuseTextureInfo() : material?.getBaseColorTextureInfo();
  const color = (old ? old.getDiffuseFactor() : material?.getBaseColorFactor()) ?? [1, 1, 1, 1];
  const transform = info?.getExtension<Transform>("KHR_texture_transform");
  const [[left, top], [wide, high]] = [transform?.getOffset() ?? [0, 0], transform?.getScale() ?? [1, 1]];
  const [cos, sin] = [Math.cos(transform?.getRotation() ?? 0), Math.sin(transform?.getRotation() ?? 0)];
  const mode = material?.getAlphaMode();
  return {
    color,
    texture: (old ? old.getDiffuseTexture() : material?.getBaseColorTexture()) ?? null,
    uvName: `TEXCOORD_${transform?.getTexCoord() ?? info?.getTexCoord() ?? 0}`,
    transformUv: ([u = 0, v = 0]) => [
      left + cos * wide * u + sin * high * v,
      top - sin * wide * u + cos * high * v,
    ],
    blended: mode === "BLEND",
    cutoff: mode === "MASK" ? (material?.getAlphaCutoff() ?? 0.5) / Math.max(color[3], 1e-6) : 0,
    unlit: !!material?.getExtension("KHR_materials_unlit"),
    doubleSided: material?.getDoubleSided() ?? false,
  };
}

/** Surfaces that differ only in colour share a look, since the colour goes into the vertices. */
export const sharesLook = (one: Surface, other: Surface) =>
  one.texture === other.texture &&
  one.blended === other.blended &&
  one.unlit === other.unlit &&
  (!one.texture || one.cutoff === other.cutoff);

/** What a look cannot show of it. */
export function lossesOf(material: Material | null): string[] {
  if (!material) return [];
  const hasMaps =
    material.getNormalTexture() ?? material.getMetallicRoughnessTexture() ?? material.getOcclusionTexture();
  const extended = material.listExtensions().some(({ extensionName }) => !/unlit|pbrSpec/.test(extensionName));
  return [
    hasMaps && "its normal, metal, roughness and other maps are left out: a look has only a base colour",
    material.getEmissiveFactor().some(Boolean) &&
      'its emission is left out; try the look\'s "brightness", with "lit" off',
    extended && "its materials' extensions, such as transmission and clear coat, are left out",
  ].filter((loss) => typeof loss === "string");
}
