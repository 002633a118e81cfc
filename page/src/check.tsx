import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Editor } from "./editor";
import { Notes } from "./notes";
import { Desk, Downloads, Messages, MoreOptions, Opener, type Option, Slot } from "./parts";
import type { Reply, Upload } from "./protocol";
import { type Checked, SIGNS, type Step, isFinding, merged } from "./steps";
import { type Work, save, useAction, useReply } from "./work";

const OPTIONS: Option[] = [
  ["name", "notes.md"],
  ["--given", "lines"],
  ["--preamble", "file"],
  ["included", "files"],
  ["--encoding", "utf-8"],
];
/** A check that the next keystroke overtakes is dropped, so there is little to gain by waiting. */
const PAUSE_MS = 20;

export function Check({ work }: { work: Work }) {
  const { say, fields, files, change } = work;
  const outcome = useReply<Checked>(work, "check", fields, PAUSE_MS, merged);
  const { reply, busy } = outcome;
  const opening = useAction(work);
  const [frame, editor] = [useRef<HTMLDivElement>(null), useRef<Editor | null>(null)];
  const notebook = files.notes?.length;
  const steps = reply.steps ?? [];
  const inEditor = (step: Step) => !notebook && step.path === reply.path && step.line > 0;

  useLayoutEffect(() => {
    const own = new Editor(frame.current!, fields.text ?? "", (text) => change({ text }));
    editor.current = own;
    return () => own.view.destroy();
  }, []);
  useLayoutEffect(() => editor.current?.show(fields.text ?? ""), [fields.text]);
  useEffect(() => editor.current?.view.contentDOM.setAttribute("aria-label", say("notes")), [say]);
  useEffect(() => {
    if (busy) return;
    const findings = steps.filter(isFinding).filter(inEditor);
    const severity = (step: Step) => (step.verdict === "suspect" ? "warning" : "error");
    editor.current?.underline(findings.map((step) => ({ ...step, severity: severity(step) })));
  }, [reply, busy]);

  async function edit(notes: Upload[]) {
    const opened = await opening.run<Reply & { name: string; text: string }>("open", fields, { notes });
    if (opened) work.replace({ name: opened.name, text: opened.text.replace(/\r\n?/g, "\n") }, { notes: [] });
  }
  // A notebook is checked as it is, with its cells' numbers and the macros in its code.
  const open = (opened: Upload[]) =>
    /\.ipynb$/i.test(opened[0]?.name ?? "") ? change({}, { notes: opened.slice(0, 1) }) : void edit(opened.slice(0, 1));

  const byVerdict = Map.groupBy(steps, (step) => step.verdict);
  const tally = Object.keys(SIGNS)
    .map((verdict) => byVerdict.get(verdict))
    .filter((own) => !!own);
  return (
    <div class="spread even">
      <Desk onFiles={open}>
        <p class="lead">{say("check-lead")}</p>
        <div class="manuscript" ref={frame} hidden={!!notebook} />
        <p class="actions">
          {notebook ? (
            <>
              <Slot work={work} name="notes" onFiles={open} />
              <button onClick={() => void edit(files.notes!)}>{say("as-markdown")}</button>
            </>
          ) : (
            <>
              <Opener name="notes" label={say("open")} onFiles={open} />
              <button onClick={() => save(fields.name || "notes.md", fields.text ?? "")}>{say("save-notes")}</button>
            </>
          )}
        </p>
        <Messages say={say} {...opening.outcome} />
        <MoreOptions work={work} options={OPTIONS} error={opening.outcome.reply?.error ?? reply.error} />
      </Desk>
      <article class="leaf checked" aria-busy={busy}>
        <Downloads work={work} fields={fields} formats={["html", "json"]} />
        <Messages say={say} {...outcome} />
        <p class="tally" role="status">
          {reply.blocks && <span>{say(steps.length || busy ? "steps" : "no-steps", { count: steps.length })}</span>}
          {tally.map(([first, ...rest]) => (
            <span class="mark" data-verdict={first!.verdict}>
              <span aria-hidden="true">{SIGNS[first!.verdict]}</span> {first!.word} {rest.length + 1}
            </span>
          ))}
        </p>
        <Notes say={say} blocks={reply.blocks ?? []} steps={steps} busy={busy} editor={editor} inEditor={inEditor} />
      </article>
    </div>
  );
}
