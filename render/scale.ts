// The colours of a search's layers.
import { roundInterval } from "./markup.ts";
import { FLOOR, INK } from "./palette.ts";

/**
 * Yellow through green to blue, darker at each step, so that the order survives
 * any colour blindness. It stops short of the walls' darkness.
 */
const RAMP: readonly (readonly number[])[] = [
  [253, 236, 110],
  [178, 222, 110],
  [94, 196, 148],
  [52, 156, 176],
  [66, 108, 190],
];
const MOST_BANDS = 12;

/** Colours for layers 0 to `layerCount - 1`, in bands of equal width. */
export class LayerScale {
  /** How many layers share a colour. */
  readonly bandWidth: number;
  readonly colours: readonly string[];

  constructor(readonly layerCount: number) {
    this.bandWidth = roundInterval(layerCount / MOST_BANDS);
    const length = Math.ceil(layerCount / this.bandWidth);
    const last = Math.max(1, length - 1);
    this.colours = Array.from({ length }, (_, band) => rampAt(band / last));
  }

  bandOf(layer: number): number {
    return Math.floor(layer / this.bandWidth);
  }

  /** A band's first layer, unless the numbers are so long that it must give way. */
  labelOf(band: number): string {
    const fits = this.layerCount <= 1000 || band % 2 === 0;
    return fits ? String(band * this.bandWidth) : "";
  }

  /** A colour for text on the layer's colour. */
  inkOn(layer: number): string {
    return this.bandOf(layer) > 0.85 * (this.colours.length - 1) ? FLOOR : INK;
  }
}

function rampAt(fraction: number): string {
  const position = fraction * (RAMP.length - 1);
  const stop = Math.min(Math.floor(position), RAMP.length - 2);
  const channels = RAMP[stop].map((from, i) =>
    Math.round(from + (RAMP[stop + 1][i] - from) * (position - stop))
  );
  return `#${channels.map((c) => c.toString(16).padStart(2, "0")).join("")}`;
}

/** The scale for the cells' values. A cell shows only its first layer, so later ones are left off. */
export function scaleOver(
  heats: readonly Float64Array[],
): LayerScale {
  let deepest = -1;
  for (const values of heats) {
    for (const value of values) deepest = Math.max(deepest, value);
  }
  return new LayerScale(deepest + 1);
}
