/** The queue of work for Python. A worker that dies or is stopped is replaced when the next job comes. */

import type { News, Order, Reply, Request, View } from "./protocol";
import { APP, PARTS, controlled } from "./site";

export type Status = { kind: "idle" | "starting" | "working" } | Extract<News, { kind: "loading" }>;

export class Stopped extends Error {
  constructor(
    readonly why: "cancelled" | "superseded" | "crashed" | "offline",
    cause = "",
  ) {
    super(cause);
  }
}

type Job = {
  view: View;
  request: Request | null;
  wanted: string;
  /** It is slow for its imports, which the next job would have to make again. */
  imports?: boolean;
  onPart: (part: Reply) => void;
  resolve: (reply: Reply) => void;
  reject: (stopped: Stopped) => void;
};

/** How long work that nobody wants may keep other work waiting. Starting afresh costs about as much. */
const GRACE_MS = 10_000;

const queue: Job[] = [];
export const watchers = new Set<(status: Status) => void>();
export let status: Status = { kind: "idle" };
let worker: Worker | undefined;
let running: Job | undefined;
let overdue: number | undefined;

function announce(now: Status): void {
  status = now;
  for (const watcher of watchers) watcher(now);
}

function hear(news: News): void {
  if (news.kind === "dead") stop(new Stopped(news.offline ? "offline" : "crashed", news.cause));
  else if (news.kind === "part") running?.onPart(JSON.parse(news.json) as Reply);
  else if (news.kind === "importing") Object.assign(running ?? {}, { imports: true });
  else if (news.kind === "reply") {
    running?.resolve(JSON.parse(news.json) as Reply);
    finish();
  } else announce(news as Status);
}

function stop(stopped: Stopped): void {
  worker?.terminate();
  worker = undefined;
  running?.reject(stopped);
  finish();
}

function finish(): void {
  clearTimeout(overdue);
  if (running) URL.revokeObjectURL(running.wanted);
  running = undefined;
  next();
}

function next(): void {
  if (running) return;
  running = queue.shift();
  announce({ kind: !running ? "idle" : worker ? "working" : "starting" });
  if (!running) return;
  if (!worker) {
    const own = (worker = new Worker(`${APP}worker.js`, { type: "module" }));
    own.onmessage = ({ data }: MessageEvent<News>) => own === worker && hear(data);
    own.onerror = ({ message }) => own === worker && stop(new Stopped(message ? "crashed" : "offline", message));
  }
  const { view, request, wanted } = running;
  worker.postMessage({ view, request, wanted, parts: PARTS } satisfies Order);
}

function abandon(job: Job): void {
  job.reject(new Stopped("superseded"));
  job.onPart = () => {};
  URL.revokeObjectURL(job.wanted);
  if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
  const wait = () => {
    const ripe = status.kind === "working";
    overdue = setTimeout(
      () => (ripe && queue.length && !job.imports ? stop(new Stopped("superseded")) : wait()),
      GRACE_MS,
    );
  };
  if (job === running) wait();
}

/** With no request, it only loads what the view needs. */
export async function ask<R extends Reply>(
  view: View,
  request: Request | null,
  signal?: AbortSignal,
  onPart: (part: R) => void = () => {},
): Promise<R> {
  await controlled;
  if (signal?.aborted) throw new Stopped("superseded");
  return new Promise<Reply>((resolve, reject) => {
    const wanted = URL.createObjectURL(new Blob(["yes"]));
    const job = { view, request, wanted, onPart: onPart as Job["onPart"], resolve, reject };
    signal?.addEventListener("abort", () => abandon(job));
    queue.push(job);
    next();
  }) as Promise<R>;
}

export function cancel(): void {
  for (const job of queue.splice(0)) job.reject(new Stopped("cancelled"));
  stop(new Stopped("cancelled"));
}
