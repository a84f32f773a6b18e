// `deno task viewer` bundles the script of toHtml's page. The bundle is committed,
// so that drawing a page needs no permission.

import { build } from "../cli/bundle/build.ts";
import { withNotices } from "../cli/bundle/scripts.ts";
import { toolchain } from "../cli/runtime/deno/esbuild.ts";

const ROOT = new URL("../", import.meta.url);
const BUNDLE = new URL("render/viewer/viewer.generated.js", ROOT);

const { files, notices } = await build(await toolchain(), {
  target: "browser",
  root: ROOT.href,
  entry: { viewer: "web/viewer.ts" },
});
const code = withNotices(files["viewer.js"], notices);
Deno.writeTextFileSync(BUNDLE, `// Made by \`deno task viewer\`.\n${code}`);
Deno.exit();
