/** The notes as a typeset page, with a proofreader's mark beside each step and each finding under its line. */

import { Component, Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Editor } from "./editor";
import { Formula } from "./parts";
import { type Block, type Row, SIGNS, type Step, isFinding, rowsOf } from "./steps";
import type { Say } from "./words";

/** A long text is typeset a few blocks at a time, so that typing goes on meanwhile. */
const BLOCKS_AT_ONCE = 120;

type Shared = { say: Say; busy: boolean; editor: { current: Editor | null }; inEditor: (step: Step) => boolean };

export function Notes({ blocks, steps, ...shared }: Shared & { blocks: Block[]; steps: Step[] }) {
  const [shown, setShown] = useState(BLOCKS_AT_ONCE);
  useEffect(() => {
    if (shown < blocks.length) setShown(shown + BLOCKS_AT_ONCE);
    else if (shown > blocks.length + BLOCKS_AT_ONCE) setShown(blocks.length + 1);
  }, [shown, blocks.length]);
  const byRow = Map.groupBy(steps, (step) => step.row);
  const given = (byRow.get(-1) ?? []).map((step, k) => ({ ...step, row: k }));
  return (
    <div class="notes">
      {blocks.slice(0, shown).map((block) => (
        <Passage {...shared} block={block} steps={rowsOf(block).flatMap(({ row }) => byRow.get(row) ?? [])} />
      ))}
      {given.map((step) => (
        <Passage
          {...shared}
          block={{ kind: "directive", pieces: ["--given ", { row: step.row, cells: [step.latex] }] }}
          steps={[step]}
        />
      ))}
    </div>
  );
}

type Props = Shared & { block: Block; steps: Step[] };

/** A finding is open until it is closed, and so is a step that one click would complete. */
const opensItself = (step: Step) => !step.silenced && (isFinding(step) || !!step.fixes.length || !!step.note);

class Passage extends Component<Props, { toggled: string[] }> {
  state = { toggled: [] as string[] };

  shouldComponentUpdate({ block, steps, say, busy }: Props, state: object): boolean {
    const now = this.props;
    const sameSteps = steps.length === now.steps.length && steps.every((step, k) => step === now.steps[k]);
    return state !== this.state || block !== now.block || say !== now.say || busy !== now.busy || !sameSteps;
  }

  render() {
    const { block, steps, say } = this.props;
    const { toggled } = this.state;
    const name = (step: Step) => `${step.verdict} ${step.latex}`;
    const isOpen = (step: Step) => opensItself(step) !== toggled.includes(name(step));
    const toggle = (own: string) =>
      this.setState({ toggled: toggled.includes(own) ? toggled.filter((other) => other !== own) : [...toggled, own] });
    const on = ({ row }: Row) => steps.filter((step) => step.row === row);
    const marks = (row: Row) =>
      on(row).map((step) => {
        const { word } = step;
        return (
          <button
            class={`mark ${step.stale ? "stale" : ""}`}
            data-verdict={step.verdict}
            data-line={step.end_line}
            title={word}
            aria-label={`${word}: ${say("line", { line: step.end_line })}`}
            aria-expanded={isOpen(step)}
            onClick={() => toggle(name(step))}
          >
            {SIGNS[step.verdict]}
            <span class="word"> {word}</span>
          </button>
        );
      });
    const remarks = (own: Step[]) => own.filter(isOpen).map((step) => <Remark {...this.props} step={step} />);

    if (block.kind === "display") {
      const rows = rowsOf(block);
      const aligned = rows.some(({ cells }) => cells.length > 1);
      return (
        <div class={`chain ${aligned ? "" : "plain"}`}>
          {rows.map((row) => {
            const [left, ...rest] = aligned ? row.cells : ["", ...row.cells];
            // The empty group makes a leading sign on the right an operation, as amsmath does.
            const right = (aligned ? "{}" : "") + rest.filter(Boolean).join(" \\; ");
            return (
              <Fragment>
                <div class="left">{left && <Formula latex={left} display />}</div>
                <div class={`right ${on(row).some(isFinding) ? "faulty" : ""}`}>
                  <Formula latex={right} display />
                </div>
                <div class="margin">{marks(row)}</div>
                {remarks(on(row))}
              </Fragment>
            );
          })}
        </div>
      );
    }
    const Tag = block.kind === "heading" ? "h2" : "p";
    const formula = (latex: string) => (block.kind === "directive" ? latex : <Formula latex={latex} />);
    return (
      <div>
        <Tag class={block.kind}>
          {block.pieces.map((piece) =>
            typeof piece === "string" ? (
              piece
            ) : (
              <span class="inline">
                {formula(piece.cells[0]!)}
                {marks(piece)}
              </span>
            ),
          )}
        </Tag>
        {remarks(steps)}
      </div>
    );
  }
}

function Remark({ say, step, busy, editor, inEditor }: Shared & { step: Step }) {
  const own = inEditor(step);
  const place = `${own ? "" : `${step.path}${step.cell === undefined ? "" : ` [${step.cell}]`}, `}${say("line", { line: step.line })}`;
  const shown = (value: string) =>
    [step.read_as, step.suggestion].includes(value) ? <Formula latex={value} /> : value;
  return (
    <aside class={`remark ${step.stale ? "stale" : ""}`} data-verdict={step.verdict}>
      <p>
        {own ? (
          <button disabled={busy} onClick={() => editor.current?.select(step)}>
            {place}
          </button>
        ) : (
          <span>{place}</span>
        )}{" "}
        {step.message} {step.code && <code class="code">{step.code}</code>}
      </p>
      <dl>{step.details.map(([label, value]) => [<dt>{label}</dt>, <dd>{shown(value)}</dd>])}</dl>
      {own &&
        step.fixes.map((fix) => (
          <button
            class={fix.kind === "ignore" ? "" : "chief"}
            disabled={busy}
            onClick={() => editor.current?.apply(fix)}
          >
            {say(`apply-${fix.kind}`)}{" "}
            {fix.kind === "given" && <Formula latex={fix.title.replace(/^(pca: )?given /, "")} />}
          </button>
        ))}
    </aside>
  );
}
