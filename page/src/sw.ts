/** Keeps whatever the page fetches. Only the page itself can change under its address, so it alone is asked for anew. */

export {};
declare const self: ServiceWorkerGlobalScope;

const PATIENCE_MS = 4000;

async function respond(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const { scope } = self.registration;
  const isPage = [scope, `${scope}index.html`].includes(request.url.replace(/[?#].*/, ""));
  const key = isPage ? scope : request.url;
  const cache = await caches.open(scope);
  const kept = await cache.match(key);
  if (kept && !isPage) return kept;
  try {
    const response = await (kept ? fetch(request, { signal: AbortSignal.timeout(PATIENCE_MS) }) : fetch(request));
    if (response.status === 200) event.waitUntil(cache.put(key, response.clone()));
    return kept && response.status >= 500 ? kept : response;
  } catch {
    return kept ?? Response.error();
  }
}

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(self.registration.scope, "");
  // Other pages may live below this one's folder.
  if (/^(index\.html)?([?#]|$)|^(app|pyodide|wheels\/w)-[0-9a-f]{10}\//.test(path)) event.respondWith(respond(event));
});
