import { escaped, headingOf, scriptJson } from "../../render/markup.ts";
import type { LevelData } from "../../solvers/engine/types.ts";

/** All that a page is given besides its puzzle. */
export interface PageData {
  readonly levels: readonly LevelData[];
  /** In a page that was saved from another, the place of the level that it opens on. */
  readonly open?: number;
  /** The starter packs of earlier releases, which stored scores without their levels. */
  readonly former?: readonly (readonly LevelData[])[];
}

/** The whole page. The script builds all that is seen, styles included. */
export function gameHtml(name: string, data: PageData, script: string): string {
  // These could end the element early. In a bundle they occur only in literals.
  const inline = script.replace(/<\/(?=script)/gi, "<\\/")
    .replaceAll("<!--", "<!\\x2d-");
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escaped(headingOf(name))}</title>
</head>
<body>
<noscript>This game needs JavaScript.</noscript>
<script type="application/json" id="data">${scriptJson(data)}</script>
<script id="script">${inline}</script>
</body>
</html>
`;
}
