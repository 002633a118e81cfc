/** A view's work: its fields and files, and Python's reply to them. */

import { useEffect, useState } from "preact/hooks";
import { Stopped, ask } from "./engine";
import type { Download, Fields, Files, Reply, Upload, View } from "./protocol";
import type { Say } from "./words";

export type Example = { fields: Fields; files: Record<string, [string, string]>; reply: Reply };

export type Work = {
  view: View;
  lang: string;
  say: Say;
  fields: Fields;
  files: Files;
  example: Example;
  /** Whether the files are still those of the example. */
  exampleFiles: boolean;
  change: (fields: Fields, files?: Files) => void;
  /** As `change`, but what was typed is set aside, and can be brought back. */
  replace: (fields: Fields, files?: Files) => void;
};

export type Outcome<R> = { reply: R; busy: boolean; stopped?: Stopped; again: () => void };

const filled = (fields: Fields) =>
  JSON.stringify(
    Object.entries(fields)
      .filter(([, value]) => value)
      .sort(),
  );

/** Asks again whenever the work changes. Until the answer comes, the last reply stands and is `busy`.
 * With no task, the reply is empty. */
export function useReply<R extends Reply>(
  work: Work,
  task: string,
  fields: Fields,
  pause: number,
  merge: (last: R, part: R) => R = (last) => last,
): Outcome<R> {
  const { view, lang, files, example } = work;
  const [tries, setTries] = useState(0);
  const key = filled(fields);
  const isExample = work.exampleFiles && key === filled(example.fields);
  const asked = [key, lang, files, tries];
  const [state, setState] = useState<{ reply: R; to?: unknown[]; stopped?: Stopped }>({
    reply: (isExample ? example.reply : {}) as R,
  });

  useEffect(() => {
    const control = new AbortController();
    const request = task ? { task, lang, fields, files } : null;
    if (isExample) {
      setState({ reply: example.reply as R });
      // Working the example again, unseen, leaves Python warm for the first edit.
      ask(view, request, control.signal).catch(() => {});
      return () => control.abort();
    }
    const timer = setTimeout(() => {
      ask<R>(view, request, control.signal, (part) => setState(({ reply }) => ({ reply: merge(reply, part) }))).then(
        (reply) => control.signal.aborted || setState({ reply, to: asked }),
        (stopped: Stopped) => control.signal.aborted || setState({ reply: {} as R, to: asked, stopped }),
      );
    }, pause);
    return () => (clearTimeout(timer), control.abort());
  }, asked);

  const again = () => setTries(tries + 1);
  if (isExample) return { reply: example.reply as R, busy: false, again };
  const busy = !state.to?.every((value, k) => value === asked[k]);
  return { reply: state.reply, busy, stopped: busy ? undefined : state.stopped, again };
}

export const bytesOf = ({ base64 }: Download) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export function save(name: string, bytes: BlobPart): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])) });
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** For work that a button starts. Its reply's file, if it has one, is saved. */
export function useAction(work: Work) {
  const [outcome, setOutcome] = useState<Partial<Outcome<Reply>>>({});
  async function run<R extends Reply>(task: string, fields: Fields, files = work.files): Promise<R | undefined> {
    const again = () => void run(task, fields, files);
    setOutcome({ busy: true });
    try {
      const reply = await ask<R>(work.view, { task, lang: work.lang, fields, files });
      setOutcome({ reply });
      if (reply.download) save(reply.download.name, bytesOf(reply.download));
      return reply.error ? undefined : reply;
    } catch (stopped) {
      setOutcome({ stopped: stopped as Stopped, again });
    }
  }
  return { run, outcome };
}

/** The commands' own largest file. */
const MOST_BYTES = 256 * 2 ** 20;

/** A file past the limit is cut just after it, for the command to refuse. */
export const uploads = (list: FileList | null | undefined): Promise<Upload[]> =>
  Promise.all(
    [...(list ?? [])].map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer()),
    })),
  );

/** JSON from a field, which a link may have filled with anything. */
export function parsed(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}
