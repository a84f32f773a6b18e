import { type Format, sizeFields } from "./format.ts";
import { validateFormat } from "./validate_format.ts";

/** A format, less the parts that have defaults. */
export type DeclaredFormat = Pick<Format, "legend"> & Partial<Format>;

/** Fills in a format's defaults. Throws a `TypeError` that names any mistake. */
export function completeFormat(
  name: string,
  given: DeclaredFormat,
): Format {
  if (!given?.legend) throw new TypeError(`${name}: it needs format.legend`);
  const format: Format = {
    ...given,
    header: given.header ?? [sizeFields(1, 1000)],
    framing: given.framing ?? (given.closing ? "zeros" : "end-of-file"),
    maxCells: given.maxCells ?? 1_000_000,
  };
  validateFormat(name, format);
  return format;
}
