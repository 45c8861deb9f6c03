// Bundles each file in src/pages as a page's entry point. With --watch, does so again after every change.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { context } from "esbuild";

const outdir = "target/classes/assets";
const watching = process.argv.includes("--watch");

/** Nearly every page has text in these, which would otherwise be set twice: first in a stand-in. */
const isCommonFont = (file) => /-latin-(wght|opsz)-normal-/.test(file);

/** What the server puts in each page's head. Naming the shared chunks there spares the browser a round of requests. */
function manifest({ outputs }) {
  const needs = (path) =>
    outputs[path].imports.flatMap((next) => (next.kind === "import-statement" ? [next.path, ...needs(next.path)] : []));
  const pages = Object.entries(outputs).filter(([, output]) => output.entryPoint?.startsWith("src/pages/"));
  return Object.fromEntries(
    pages.map(([path, { entryPoint, cssBundle }]) => [
      basename(entryPoint).replace(/\.\w+$/, ""),
      {
        scripts: [...new Set([path, ...needs(path)])].map((file) => basename(file)),
        styles: cssBundle ? [basename(cssBundle)] : [],
        fonts: (outputs[cssBundle]?.imports ?? []).map((font) => basename(font.path)).filter(isCommonFont),
      },
    ]),
  );
}

/** The licences of the bundled code and fonts ask to travel with them. */
async function licences({ inputs }) {
  const folders = Object.keys(inputs).flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const texts = [...new Set(folders)].sort().map(async (folder) => {
    const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
    return `${name}\n\n${file ? await readFile(`${folder}/${file}`, "utf8") : license}`;
  });
  return (await Promise.all(texts)).join(`\n${"-".repeat(80)}\n`);
}

async function compress({ outputs }) {
  for (const path of Object.keys(outputs).filter((name) => /\.(js|css)$/.test(name))) {
    await writeFile(`${path}.gz`, gzipSync(await readFile(path)));
  }
}

const finishBundle = {
  name: "finish-bundle",
  setup: (build) =>
    build.onEnd(async ({ metafile }) => {
      if (!metafile) return;
      await compress(metafile);
      await writeFile(`${outdir}/licences.txt`, await licences(metafile));
      await writeFile(`${outdir}/manifest.json`, JSON.stringify(manifest(metafile)));
    }),
};

await rm(outdir, { recursive: true, force: true });
const bundler = await context({
  entryPoints: ["src/pages/*"],
  outdir,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: !watching,
  format: "esm",
  target: ["es2023", "chrome123", "firefox121", "safari17.5"],
  // Every browser that runs the pages reads WOFF2, so the older font formats stay out of the jar.
  loader: { ".md": "text", ".svg": "dataurl", ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
  metafile: true,
  logLevel: "warning",
  plugins: [finishBundle],
});

if (watching) {
  await bundler.watch();
} else {
  await bundler.rebuild().catch(() => process.exit(1));
  await bundler.dispose();
}
