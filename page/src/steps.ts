/** The notes and their steps, as `pca_symbolic/page/notes.py` sends them. A step has the fields of check's JSON. */

import type { Reply } from "./protocol";

export type Span = { line: number; column: number; end_line: number; end_column: number };
export type Fix = Span & { kind: "repair" | "given" | "ignore"; title: string; text: string };

export type Step = Span & {
  row: number;
  path: string;
  cell?: number;
  latex: string;
  verdict: string;
  read_as: string;
  suggestion: string;
  code: string;
  note: string;
  /** Its verdict, its reason and its labelled lines, in the page's language. */
  word: string;
  message: string;
  details: [label: string, value: string][];
  fixes: Fix[];
  silenced: string;
  /** It is from before the last edit. */
  stale?: boolean;
  /** The rest of its section is still to be judged, and then it is sent again. */
  first?: boolean;
};

export type Row = { row: number; cells: string[] };
export type Block = { kind: "paragraph" | "heading" | "directive" | "display"; pieces: (string | Row)[] };
export type Checked = Reply & { path?: string; blocks?: Block[]; steps?: Step[] };

/** From the best verdict to the worst. */
export const SIGNS: Record<string, string> = {
  proved: "✓",
  conditional: "◐",
  rounded: "≈",
  tested: "○",
  assumed: "≔",
  undecided: "?",
  unread: "…",
  suspect: "!",
  refuted: "✗",
  "ill-shaped": "▲",
};

export const isFinding = (step: Step) => ["suspect", "refuted", "ill-shaped"].includes(step.verdict) && !step.silenced;
export const rowsOf = (block: Block) => block.pieces.filter((piece) => typeof piece !== "string");

/** A row keeps its name while others are added around it. */
function names(blocks: Block[]): string[] {
  const seen = new Map<string, number>();
  return blocks.flatMap(rowsOf).map(({ cells }) => {
    const text = cells.join("&");
    seen.set(text, (seen.get(text) ?? 0) + 1);
    return `${seen.get(text)} ${text}`;
  });
}

/** With a new outline, the steps of unchanged rows stay as stale ones, until their new verdicts come. */
export function merged(last: Checked, part: Checked): Checked {
  if (part.blocks) {
    const [before, now] = [names(last.blocks ?? []), new Map(names(part.blocks).map((name, row) => [name, row]))];
    const moved = (last.steps ?? []).map((step) => ({
      ...step,
      row: now.get(before[step.row] ?? "") ?? -1,
      stale: true,
    }));
    return { ...part, steps: moved.filter((step) => step.row >= 0) };
  }
  const news = part.steps ?? [];
  const rowsIn = (steps: Step[]) => new Set(steps.map((step) => step.row));
  const [heard, settled] = [rowsIn(news), rowsIn(news.filter((step) => !step.first))];
  const kept = (last.steps ?? []).filter(({ row, stale, first }) =>
    stale ? !heard.has(row) : !(first && settled.has(row)),
  );
  return { ...last, steps: [...kept, ...news] };
}
