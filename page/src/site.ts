/** The site's own files, and their copies for use offline. */

import type { Manifest } from "./protocol";

export const HOME = new URL(".", location.href).href;
const manifest = JSON.parse(document.getElementById("manifest")!.textContent) as Manifest;
export const APP = HOME + manifest.app;
export const PARTS = manifest.parts.map((part) => ({ ...part, url: HOME + part.url }));
const SHELL = [HOME, ...manifest.shell.map((path) => HOME + path)];
const PATIENCE_MS = 3000;

/** The addresses that are kept, once those of earlier builds are dropped. */
async function kept(): Promise<Set<string>> {
  const cache = await caches.open(HOME);
  const urls = (await cache.keys()).map((request) => request.url);
  const current = new Set([...SHELL, ...PARTS.map((part) => part.url)]);
  await Promise.all(urls.filter((url) => !current.has(url)).map((url) => cache.delete(url)));
  return new Set(urls);
}

async function keep(urls: string[]): Promise<void> {
  const have = await kept();
  await (await caches.open(HOME)).addAll(urls.filter((url) => !have.has(url)));
}

async function control(): Promise<void> {
  const workers = navigator.serviceWorker;
  const claimed = new Promise((done) => workers.addEventListener("controllerchange", done));
  const registration = await workers.register(`${HOME}sw.js`);
  if (!registration.active) await Promise.race([claimed, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
  keep(SHELL).catch(() => {});
}

/** From then on, what is fetched is kept. Where the browser allows no service worker, the page works without. */
export const controlled = control().catch(() => {});

export const keepEverything = () => keep([...SHELL, ...PARTS.map((part) => part.url)]);

export async function bytesNotKept(): Promise<number> {
  const have = await kept();
  return PARTS.reduce((sum, part) => sum + (have.has(part.url) ? 0 : part.size), 0);
}
