/** What passes between the page and its worker. `pca_symbolic/page` is the other end. */

export const VIEWS = ["check", "solve", "derive", "practise", "class"] as const;
export type View = (typeof VIEWS)[number];

export type Fields = Record<string, string>;
export type Upload = { name: string; bytes: Uint8Array };
export type Files = Record<string, Upload[]>;
export type Request = { task: string; lang: string; fields: Fields; files: Files };

export type Download = { name: string; base64: string };
export type Reply = { error?: string; notices?: string[]; html?: string; download?: Download };

/** A file of Pyodide, or a wheel with the modules in it. `views` fetch it before they start. */
export type Part = { url: string; size: number; modules: string[]; views: View[] };
export type Manifest = { app: string; shell: string[]; parts: Part[] };

/** `wanted` is an address that the page revokes to say that it no longer wants the answer. */
export type Order = { view: View; parts: Part[]; request: Request | null; wanted: string };
export type News =
  | { kind: "loading"; done: number; total: number }
  | { kind: "starting" | "working" | "importing" }
  | { kind: "part" | "reply"; json: string }
  | { kind: "dead"; offline: boolean; cause: string };
