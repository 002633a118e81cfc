/** What the user has typed and opened. Text is stored at each keystroke; files go to IndexedDB, which has room. */

import { clear, createStore, entries, set } from "idb-keyval";
import type { Fields, Files, View } from "./protocol";
import { HOME } from "./site";

const PREFIX = `pca-symbolic ${new URL(HOME).pathname} `;
const shelf = () => createStore(PREFIX, "files");

export const failures = new Set<() => void>();
const failed = () => failures.forEach((tell) => tell());

export function recall<T>(key: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") as T) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: Fields | string | null): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    failed();
  }
}

export async function recallFiles(): Promise<Partial<Record<View, Files>>> {
  try {
    return Object.fromEntries(await entries<string, Files>(shelf()));
  } catch {
    return {};
  }
}

export function rememberFiles(key: string, files: Files): void {
  (async () => set(key, files, shelf()))().catch(failed);
}

export async function forgetAll(): Promise<void> {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  await clear(shelf());
}
