import { useMemo } from "preact/hooks";
import {
  DDOF,
  Desk,
  Folded,
  Messages,
  MoreOptions,
  type Option,
  Options,
  Slot,
  TABLE_OPTIONS,
  Written,
  cut,
} from "./parts";
import { DESIGN, MORE_DESIGN } from "./practise";
import type { Reply, Upload } from "./protocol";
import { type Work, parsed, useAction, useReply } from "./work";

/** A row of the file of overrides: student, question, answer, read as, points, comment. */
type Row = string[];
type Marked = Reply & { overrides?: Row[] };

/** Setting and marking have options of the same names, so those of setting are stored under this. */
const SET = "set ";
const CLASS: Option[] = [
  ["--count", "10"],
  ["--students", "file"],
  ...DESIGN,
  ["--format", ["html", "latex", "markdown", "moodle"]],
];
const MARKING: Option[] = [
  ["--working", "files"],
  ["--weights", "v1=2,ratios=0.5"],
  ["--credit", "partly=0.5"],
  ["--tolerance", "1%"],
  ["--exact", "flag"],
  ["--questions", "eigenvalues,v1"],
  ["--answers-encoding", "utf-8"],
  ["--answers-sheet", "1"],
  ["--covariance", "flag"],
  ["--standardize", "flag"],
  DDOF,
  ["--variance", "0.8"],
  ["--project", "file"],
  ...TABLE_OPTIONS,
];
const TRAYS = ["exercise", "answers"] as const;
const DECISIONS = ["read-as", "points", "comment"] as const;

function within<T>(record: Record<string, T>, prefix: string): Record<string, T> {
  const own = Object.entries(record).filter(([name]) => name.startsWith(`${prefix}--`));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(prefix.length), value]));
}

/** FNV-1a. A decision belongs to one exercise, and must not mark another's answers. */
function fingerprint(files: Upload[]): number {
  const mix = (hash: number, byte: number) => Math.imul(hash ^ byte, 16777619);
  return files.reduce((hash, file) => file.bytes.subarray(0, 2 ** 22).reduce(mix, hash), 2166136261) >>> 0;
}

const same = (a: Row, b: Row) => [0, 1, 2].every((k) => a[k] === b[k]);

export function Class({ work }: { work: Work }) {
  const { say, fields, files, change } = work;
  const shelf = `overrides ${useMemo(() => fingerprint(files.exercise ?? []), [files.exercise])}`;
  const stored = parsed(fields[shelf]);
  const decided = Array.isArray(stored) ? (stored as Row[]) : [];
  const asked = { ...within(fields, ""), overrides: decided.length ? JSON.stringify(decided) : "" };
  const ready =
    files.exercise?.length && (files.answers?.length || files["--working"]?.length || files.exercise.length > 1);
  const outcome = useReply<Marked>(work, ready ? "mark" : "", asked, 400);
  const { reply } = outcome;
  const [setting, saving] = [useAction(work), useAction(work)];
  const report = useMemo(() => cut(reply.html ?? "", "h1.pca-new-page"), [reply.html]);

  const isExample = (slot: string) => {
    const [[name, text], held] = [work.example.files[slot]!, files[slot]?.[0]];
    return held?.name === name && new TextDecoder().decode(held.bytes) === text;
  };
  /** The example's two files make sense only together. */
  const hold = (name: string) => (opened: Upload[]) =>
    change({}, { ...(TRAYS.every(isExample) && { exercise: [], answers: [] }), [name]: opened });
  // The zip is not put in its tray: only the teacher knows which set was handed out.
  const set = () =>
    setting.run("set", { ...within(fields, SET), "--format": fields[`${SET}--format`] || "html" }, within(files, SET));

  const own = (row: Row) => decided.find((other) => same(row, other));
  const listed = reply.overrides ?? [];
  const rows = [...listed, ...decided.filter((row) => !listed.some((other) => same(row, other)))]
    .map((row) => own(row) ?? row)
    .sort((a, b) => `${a[1]} ${a[0]} ${a[2]}`.localeCompare(`${b[1]} ${b[0]} ${b[2]}`));
  const decide = (row: Row, column: number, value: string) =>
    change({ [shelf]: JSON.stringify([...decided.filter((other) => !same(row, other)), row.with(column, value)]) });

  return (
    <div class="spread">
      <section class="desk">
        <p class="lead">{say("class-lead")}</p>
        <h2>{say("step-set")}</h2>
        <Options work={work} options={CLASS} prefix={SET} />
        <MoreOptions
          work={work}
          options={[...MORE_DESIGN, ["--wording", "file"], ["--encoding", "utf-8"], ["--sheet", "1"]]}
          prefix={SET}
          error={setting.outcome.reply?.error}
        />
        <p class="actions">
          <button class="chief" onClick={() => void set()}>
            {say("download-set")}
          </button>
        </p>
        <Messages say={say} {...setting.outcome} />
        <h2>{say("step-mark")}</h2>
        {TRAYS.map((name) => (
          <Desk class="tray" onFiles={hold(name)}>
            <p>{say(`tray-${name}`)}</p>
            <Slot work={work} name={name} many={name === "exercise"} onFiles={hold(name)} />
          </Desk>
        ))}
        <MoreOptions work={work} options={MARKING} error={reply.error} />
      </section>
      <article class="leaf" aria-busy={outcome.busy}>
        {ready ? (
          <p class="actions">
            <span>{say("download")}</span>
            <button onClick={() => void saving.run("mark", { ...asked, save: "csv" })}>{say("marks")}</button>
            <button onClick={() => void saving.run("mark", { ...asked, save: "zip" })}>{say("feedback")}</button>
            <button onClick={() => void saving.run("mark", { ...asked, save: "json" })}>JSON</button>
            <button class="apart" onClick={() => print()}>
              {say("print")}
            </button>
          </p>
        ) : (
          <p class="lead">{say("waiting")}</p>
        )}
        {saving.outcome.reply?.download ? null : <Messages say={say} {...saving.outcome} />}
        <Messages say={say} {...outcome} />
        {rows.length > 0 && (
          <section class="settle">
            <h2>{say("settle")}</h2>
            <p>{say("settle-lead")}</p>
            {rows.map((row) => (
              <fieldset key={row.slice(0, 3).join("\n")}>
                <legend>
                  {row[0] === "*" ? say("everyone") : row[0]}, {row[1]}: <code>{row[2]}</code>
                </legend>
                {DECISIONS.map((name, k) => (
                  <label>
                    <span>{say(name)}</span>
                    <input
                      name={name}
                      value={row[k + 3]}
                      autocomplete="off"
                      onInput={(event) => decide(row, k + 3, event.currentTarget.value)}
                    />
                  </label>
                ))}
              </fieldset>
            ))}
          </section>
        )}
        <Written html={report.pieces[0] ?? ""} />
        <div class="students">
          {report.cuts.map((title, k) => (
            <Folded title={title.textContent}>
              <Written html={report.pieces[k + 1]!} />
            </Folded>
          ))}
        </div>
      </article>
    </div>
  );
}
