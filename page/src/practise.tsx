import { useMemo, useRef } from "preact/hooks";
import { DDOF, Desk, Folded, Formula, Messages, MoreOptions, type Option, Options, Share, Written, cut } from "./parts";
import type { Download, Fields, Reply } from "./protocol";
import type { Say, Word } from "./words";
import { type Work, bytesOf, parsed, save, useReply } from "./work";

type Mark = { item: string; answer: string; verdict: string; readAs: string; html: string };
type Practice = Reply & { sheet?: string; key?: string; marks?: Mark[]; score?: string; data?: Download };

export const DESIGN: Option[] = [
  ["--variables", ["2–3", "2", "3", "4"]],
  ["--eigenvalues", ["rational", "surd", "repeated", "zero"]],
  ["--seed", "0"],
];
export const MORE_DESIGN: Option[] = [
  ["--samples", "5"],
  ["--questions", "mean,covariance,eigenvalues,v1,v2,ratios"],
  ["--standardize", "flag"],
  ["--covariance", "flag"],
  ["--variance", "0.8"],
  ["--names", "A,B"],
  DDOF,
];
const SIGNS: Fields = { correct: "✓", close: "≈", "follow-through": "↳", partly: "◐", wrong: "✗", unread: "?" };

/** Each exercise has its own answers, so that trying another loses none. */
const shelfOf = (design: Fields) => `answers ${new URLSearchParams(design)}`;

export function Practise({ work }: { work: Work }) {
  const { say, fields, change, example } = work;
  const names = [...DESIGN, ...MORE_DESIGN].map(([name]) => name).filter((name) => fields[name]);
  const design = Object.fromEntries(names.map((name) => [name, fields[name]!]));
  const shelf = shelfOf(design);
  const given =
    fields[shelf] ?? (shelf === shelfOf({ "--seed": example.fields["--seed"]! }) ? fields.answers : "") ?? "";
  // An answer is marked once it is finished, since the feedback on half of one would give the rest away.
  const typed = (parsed(fields[`typed ${shelf}`] ?? given) ?? {}) as Fields;
  const outcome = useReply<Practice>(work, "practise", { ...design, answers: given }, 0);
  // The last sheet stands while answers are marked, but not under the number of another exercise.
  const answered = useRef(shelf);
  if (!outcome.busy) answered.current = shelf;
  const reply = answered.current === shelf ? outcome.reply : {};
  const sheet = useMemo(() => cut(reply.sheet ?? "", "ul"), [reply.sheet]);
  const finish = () => change({ [shelf]: JSON.stringify(typed) });
  const another = () => change({ "--seed": String(Math.floor(Math.random() * 1e6)) });
  return (
    <div class="spread">
      <Desk>
        <p class="lead">{say("practise-lead")}</p>
        <p class="actions">
          <button class="chief" onClick={another}>
            {say("another")}
          </button>
          <Share work={work} fields={design} />
        </p>
        <Options work={work} options={DESIGN} />
        <MoreOptions work={work} options={MORE_DESIGN} error={reply.error} />
      </Desk>
      <article class="leaf practice" aria-busy={outcome.busy}>
        <p class="actions">
          {reply.data && (
            <button onClick={() => save(reply.data!.name, bytesOf(reply.data!))}>{reply.data.name}</button>
          )}
          <button onClick={() => print()}>{say("print")}</button>
        </p>
        <Messages say={say} {...outcome} />
        {reply.sheet && <h2 class="exercise">{say("exercise", { number: design["--seed"] ?? 0 })}</h2>}
        <Written html={sheet.pieces[0] ?? ""} />
        <ol class="questions">
          {reply.marks?.map((mark, k) => {
            const Box = mark.item === "working" ? "textarea" : "input";
            const answer = typed[mark.item] ?? "";
            return (
              <li key={mark.item}>
                <label>
                  <Written html={sheet.cuts[0]?.children[k]?.innerHTML ?? ""} />
                  <Box
                    name={mark.item}
                    value={answer}
                    spellcheck={false}
                    autocapitalize="off"
                    autocomplete="off"
                    onInput={({ currentTarget }: { currentTarget: { value: string } }) =>
                      change({ [`typed ${shelf}`]: JSON.stringify({ ...typed, [mark.item]: currentTarget.value }) })
                    }
                    onBlur={finish}
                    onKeyDown={(event: KeyboardEvent) =>
                      event.key === "Enter" && !event.isComposing && Box === "input" && finish()
                    }
                  />
                </label>
                <div aria-live="polite">
                  {mark.answer === answer && mark.verdict !== "blank" && <Feedback say={say} mark={mark} />}
                </div>
              </li>
            );
          })}
        </ol>
        {reply.score && <p class="score">{say("score", { score: reply.score })}</p>}
        <Written html={sheet.pieces[1] ?? ""} />
        {reply.key && (
          <Folded key={shelf} title={say("key")}>
            <Written html={reply.key} />
          </Folded>
        )}
      </article>
    </div>
  );
}

function Feedback({ say, mark }: { say: Say; mark: Mark }) {
  const { pieces, cuts } = useMemo(() => cut(mark.html, ".pca-wide"), [mark.html]);
  return (
    <div class="feedback" data-verdict={mark.verdict}>
      <p>
        <strong class="mark" data-verdict={mark.verdict}>
          <span aria-hidden="true">{SIGNS[mark.verdict]}</span> {say(mark.verdict as Word)}
        </strong>{" "}
        {mark.readAs && (
          <span class="reading">
            {say("read-as")} <Formula latex={mark.readAs} />
          </span>
        )}
      </p>
      {mark.verdict !== "correct" && <Written html={pieces[0] ?? ""} />}
      {cuts.length > 0 && (
        <Folded title={say("right-step")}>
          <Written html={`<div class="pca-symbolic">${cuts.map((block) => block.outerHTML).join("")}</div>`} />
        </Folded>
      )}
    </div>
  );
}
