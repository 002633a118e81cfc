/** Python, off the page's thread. It takes one order at a time, and unpacks a wheel when it is first imported. */

import type { loadPyodide } from "pyodide";
import type { News, Order, Part, Request } from "./protocol";

const BOOT = `
import gc, importlib, io, site, sys, zipfile

class Wheels:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if path is None and (wheel := fetch_wheel(name)):
            zipfile.ZipFile(io.BytesIO(wheel.to_bytes())).extractall(site.getsitepackages()[0])
            importlib.invalidate_caches()

sys.meta_path.insert(0, Wheels)
gc.set_threshold(100_000)

def answer(request, tell):
    from pca_symbolic.page.tasks import answer
    return answer(request.to_py(), tell)

answer
`;
/** Python waits for each answer, which takes a trip through the browser's own process. */
const ASK_EVERY_MS = 150;

type Answer = (request: Request, tell: (json: string) => boolean) => string;

const fetched = new Map<string, Uint8Array>();
const unpacked = new Set<string>();
let answer: Answer | undefined;
let offline = false;

const tell = (news: News) => postMessage(news);

async function fetchAll(parts: Part[]): Promise<void> {
  const total = parts.reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  const one = async (part: Part) => {
    const response = await fetch(part.url);
    if (!response.ok || !response.body) throw new Error(`${part.url}: ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        tell({ kind: "loading", done: (done += chunk.length), total });
        next.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    // Pyodide fetches its own files again, from the cache.
    fetched.set(part.url, new Uint8Array(part.modules.length ? bytes : new ArrayBuffer(0)));
  };
  offline = true;
  await Promise.all(parts.map(one));
  offline = false;
}

/** Python cannot wait for a promise in the middle of its work. */
function fetchNow(url: string): Uint8Array | null {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response as ArrayBuffer) : null;
}

function wheelFor(module: string, parts: Part[]): Uint8Array | undefined {
  const part = parts.find((part) => part.modules.includes(module));
  if (!part || unpacked.has(part.url)) return undefined;
  if (!fetched.has(part.url)) tell({ kind: "loading", done: 0, total: part.size });
  const bytes = fetched.get(part.url) ?? fetchNow(part.url);
  // Said at once: were Python to catch the failed import, its answer could differ from the command's.
  tell(bytes ? { kind: "working" } : { kind: "dead", offline: true, cause: part.url });
  tell({ kind: "importing" });
  unpacked.add(part.url);
  return bytes ?? undefined;
}

async function start(parts: Part[]): Promise<Answer> {
  tell({ kind: "starting" });
  const url = parts.find((part) => part.url.endsWith("/pyodide.mjs"))!.url;
  const loader = (await import(url)) as { loadPyodide: typeof loadPyodide };
  const python = await loader.loadPyodide({ indexURL: new URL(".", url).href });
  python.registerJsModule("page", { fetch_wheel: (module: string) => wheelFor(module, parts) });
  return python.runPython(`from page import fetch_wheel\n${BOOT}`) as Answer;
}

async function fill({ view, parts, request, wanted }: Order): Promise<string> {
  await fetchAll(parts.filter((part) => part.views.includes(view) && !fetched.has(part.url)));
  answer ??= await start(parts);
  if (!request) return "{}";
  tell({ kind: "working" });
  let asked = performance.now();
  return answer(request, (json) => {
    if (json !== "{}") tell({ kind: "part", json });
    if (performance.now() - asked < ASK_EVERY_MS) return true;
    const goOn = fetchNow(wanted) !== null;
    asked = performance.now();
    return goOn;
  });
}

onmessage = ({ data }: MessageEvent<Order>) => {
  fill(data).then(
    (json) => tell({ kind: "reply", json }),
    (error) =>
      tell({
        kind: "dead",
        offline,
        cause:
          String(error)
            .match(/^[\w.]*(Error|Inconsistency)\b.*/gm)
            ?.at(-1) ?? "",
      }),
  );
};
