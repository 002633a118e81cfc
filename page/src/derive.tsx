import { DDOF, Desk, Leaf, MoreOptions, type Option, Options, TABLE_OPTIONS } from "./parts";
import { type Work, useReply } from "./work";

const NOTATION: Option[] = [
  ["--symbols", "S=Sigma,w=a"],
  ["--transpose", ["top", "T", "mathsf", "mathrm", "prime"]],
  ["--samples", ["usual", "rows", "columns"]],
  DDOF,
];

export function Derive({ work, chapter }: { work: Work; chapter: [name: string, title: string][] }) {
  const outcome = useReply(work, "derive", work.fields, 400);
  return (
    <div class="spread">
      <Desk>
        <p class="lead">{work.say("derive-lead")}</p>
        <h2>{work.say("contents")}</h2>
        <ol class="contents">
          {chapter.map(([name, title]) => (
            <li class={name === "all" ? "whole" : ""}>
              <button aria-current={name === work.fields.name} onClick={() => work.change({ name })}>
                {name === "all" ? work.say("whole-chapter") : title}
              </button>
            </li>
          ))}
        </ol>
        <h2>{work.say("notation")}</h2>
        <Options work={work} options={NOTATION} />
        <MoreOptions
          work={work}
          options={[["--data", "file"], ["--digits", "6"], ...TABLE_OPTIONS]}
          error={outcome.reply.error}
        />
      </Desk>
      <Leaf work={work} outcome={outcome} />
    </div>
  );
}
