import { build } from "esbuild";
import { argv } from "node:process";

await build({
  entryPoints: ["src/main.tsx", "src/worker.ts", "src/sw.ts"],
  outdir: argv[2],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".woff2": "file" },
  legalComments: "eof",
  logLevel: "warning",
});
