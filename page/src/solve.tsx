import { DDOF, Desk, Leaf, MoreOptions, type Option, Options, Slot, TABLE_OPTIONS } from "./parts";
import type { Fields } from "./protocol";
import { type Work, useReply } from "./work";

const MAIN: Option[] = [["--covariance", "flag"], ["--standardize", "flag"], DDOF];
const MORE: Option[] = [
  ["--components", "2"],
  ["--variance", "0.95"],
  ["--method", ["eigen", "svd", "gram"]],
  ["--project", "file"],
  ["--mean", "0,0"],
  ["--parts", "default"],
  ["--theory", "flag"],
  ["--digits", "6"],
  ...TABLE_OPTIONS,
];

export function Solve({ work }: { work: Work }) {
  const { say, fields, files, change } = work;
  const outcome = useReply(work, "solve", fields, 400);
  const parametric: Fields = { text: "1  \\rho\n\\rho  1\n", "--covariance": "on", "--given": "0 < \\rho < 1" };
  return (
    <div class="spread">
      <Desk onFiles={(opened) => change({}, { data: opened.slice(0, 1) })}>
        <p class="lead">{say("solve-lead")}</p>
        {!files.data?.length && (
          <textarea
            class="cells"
            name="text"
            aria-label={say("data")}
            rows={9}
            wrap="off"
            spellcheck={false}
            value={fields.text}
            onInput={(event) => change({ text: event.currentTarget.value })}
          />
        )}
        <p class="actions">
          <Slot work={work} name="data" />
          {!files.data?.length && <button onClick={() => work.replace(parametric)}>{say("try-parameters")}</button>}
        </p>
        <Options work={work} options={[...MAIN, ["--given", "lines"]]} />
        <MoreOptions work={work} options={MORE} error={outcome.reply.error} />
      </Desk>
      <Leaf work={work} outcome={outcome} />
    </div>
  );
}
