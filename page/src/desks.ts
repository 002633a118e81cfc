/** Each view's fields and files: what is stored, what a link brings, and what was set aside to make room for it. */

import { type Fields, type Files, VIEWS, type View } from "./protocol";
import { recall, recallFiles, remember, rememberFiles } from "./store";
import { isWord } from "./words";
import type { Example } from "./work";

export type Desk = { fields: Fields; files: Files; exampleFiles: boolean; aside?: Fields };
export type Desks = Record<View, Desk>;

/** A link may set these, and options. Answers and a teacher's decisions never travel in one. */
const travels = (name: string) =>
  /^(text$|name$|--)/.test(name) && (name === "text" || isWord(name)) && name !== "--format";

export async function stored(examples: Record<View, Example>): Promise<Desks> {
  const files = await recallFiles();
  const desk = (view: View): Desk => {
    const own = Object.entries(examples[view].files);
    const bytes = own.map(([slot, [name, text]]) => [slot, [{ name, bytes: new TextEncoder().encode(text) }]]);
    return {
      fields: recall<Fields>(view) ?? examples[view].fields,
      files: files[view] ?? (Object.fromEntries(bytes) as Files),
      exampleFiles: !files[view],
      aside: recall<Fields>(`${view} aside`),
    };
  };
  return Object.fromEntries(VIEWS.map((view) => [view, desk(view)])) as Desks;
}

export function changed(view: View, desk: Desk, fields: Fields, files?: Files): Desk {
  const next = { ...desk, fields: { ...desk.fields, ...fields } };
  remember(view, next.fields);
  if (!files) return next;
  rememberFiles(view, (next.files = { ...desk.files, ...files }));
  return { ...next, exampleFiles: false };
}

/** Text that the user typed is set aside. Text that came from elsewhere, and is untouched, does not take its place. */
export function replaced(view: View, desk: Desk, example: Example, fields: Fields, files?: Files): Desk {
  const untouched = ["", example.fields.text, fields.text, recall<string>(`${view} brought`)];
  const aside = untouched.includes(desk.fields.text ?? "") ? desk.aside : desk.fields;
  remember(`${view} aside`, aside ?? null);
  remember(`${view} brought`, fields.text ?? null);
  return changed(view, { ...desk, aside }, fields, files);
}

/** The text that was set aside, and the text on the desk, change places. */
export function swapped(view: View, desk: Desk): Desk {
  const aside = desk.fields.text === recall<string>(`${view} brought`) ? undefined : desk.fields;
  remember(`${view} aside`, aside ?? null);
  return changed(view, { ...desk, fields: {}, aside }, desk.aside ?? {});
}

export function linked(view: View, desk: Desk, example: Example, query: URLSearchParams): Desk {
  const brought = [...query].filter(([name]) => travels(name));
  if (view === "class" || !query.size) return desk;
  if (!brought.length && view !== "practise") return desk;
  const cleared = Object.keys(desk.fields).filter((name) => name.startsWith("--"));
  const fields = Object.fromEntries([...cleared.map((name) => [name, ""]), ...brought]) as Fields;
  // An opened file would be shown in place of the link's text.
  const files = Object.fromEntries(Object.keys(desk.files).map((slot) => [slot, []]));
  return replaced(view, desk, example, fields, desk.exampleFiles ? undefined : files);
}
